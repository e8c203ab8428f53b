"""A stand-in for a home router's UPnP service. It forwards nothing, and notes what it is asked."""

import re
import socket
import threading
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

from .network import ROUTER

PUBLIC = "203.0.113.9"
SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
GROUP = ("239.255.255.250", 1900)
PORT_FIELDS = ["RemoteHost", "ExternalPort", "Protocol"]
ACTIONS = {
    "DeletePortMapping": PORT_FIELDS,
    "AddPortMapping": [
        *PORT_FIELDS,
        "InternalPort",
        "InternalClient",
        "Enabled",
        "PortMappingDescription",
        "LeaseDuration",
    ],
}


def _tag(name: str, *contents: str) -> str:
    return f"<{name}>{''.join(contents)}</{name}>"


def _description() -> str:
    service = _tag(
        "service",
        _tag("serviceType", SERVICE),
        _tag("SCPDURL", "/actions"),
        _tag("controlURL", "/do"),
    )
    return _tag("root", _tag("device", _tag("serviceList", service)))


def _actions() -> str:
    def action(name: str) -> str:
        fields = (
            _tag("argument", _tag("name", f"New{it}"), _tag("direction", "in"))
            for it in ACTIONS[name]
        )
        return _tag("action", _tag("name", name), _tag("argumentList", *fields))

    return _tag("scpd", _tag("actionList", *map(action, ACTIONS)))


class Router(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.searches = 0
        # Each action that changes something, with its fields.
        self.asked: list[tuple[str, dict[str, str]]] = []
        asked = self.asked

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.answer(_actions() if self.path == "/actions" else _description())

            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers["Content-Length"])).decode()
                action = self.headers["SOAPAction"].strip('"').split("#")[1]
                if action in ACTIONS:
                    asked.append((action, dict(re.findall(r"<New(\w+)>([^<]*)<", body))))
                response = _tag(f"{action}Response", _tag("NewExternalIPAddress", PUBLIC))
                self.answer(_tag("Envelope", _tag("Body", response)))

            def log_message(self, *_: object) -> None:
                pass

            def answer(self, text: str) -> None:
                self.send_response(200)
                self.send_header("Content-Length", str(len(text)))
                self.end_headers()
                self.wfile.write(text.encode())

        web = self.enter_context(HTTPServer((ROUTER, 0), Handler))
        threading.Thread(target=web.serve_forever).start()
        self.callback(web.shutdown)
        listener = self.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        listener.bind(GROUP)
        listener.settimeout(0.1)
        membership = socket.inet_aton(GROUP[0]) + socket.inet_aton(ROUTER)
        listener.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        is_closed = threading.Event()
        answering = threading.Thread(
            target=self._answer_searches, args=(listener, web.server_port, is_closed)
        )
        answering.start()
        self.callback(answering.join)
        self.callback(is_closed.set)

    def _answer_searches(
        self, listener: socket.socket, port: int, is_closed: threading.Event
    ) -> None:
        while not is_closed.is_set():
            with suppress(TimeoutError):
                _, seeker = listener.recvfrom(2048)
                self.searches += 1
                listener.sendto(
                    f"HTTP/1.1 200 OK\r\nLOCATION: http://{ROUTER}:{port}/\r\n\r\n".encode(), seeker
                )
