"""The rate refresh and mail trust certifi's authorities and the system's, and no others."""

import datetime as dt
import io
import os
import socketserver
import ssl
import subprocess
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from ipaddress import ip_address

import certifi
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage

from pokerroll.smtp import SmtpBackend
from sessions_log.rates.download import newer_days
from tests.site.serving import MANAGE

DAY = dt.date(2099, 1, 2)
STORES = ["certifi", "system"]


@pytest.fixture
def certificate(tmp_path):
    """A file with a self-signed certificate for 127.0.0.1, and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), dt.datetime.now(dt.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=Test"), dt.timedelta(days=1)
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    signed = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    file = tmp_path / "server.pem"
    file.write_bytes(
        signed.public_bytes(pem) + key.private_bytes(pem, pkcs8, serialization.NoEncryption())
    )
    return file


@pytest.fixture
def trust(certificate, monkeypatch):
    """Empties the system's store, as on python.org's macOS build. Call it to add to a store."""
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    monkeypatch.setenv("SSL_CERT_DIR", os.devnull)

    def add_to(store):
        if store == "certifi":
            monkeypatch.setattr(certifi, "where", lambda: str(certificate))
        else:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))

    return add_to


@contextmanager
def listening(handler, certificate=None):
    """Yields the port of a server on loopback, which speaks TLS if it has a certificate."""
    with socketserver.TCPServer(("127.0.0.1", 0), handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


class Bank(BaseHTTPRequestHandler):
    def do_GET(self):
        with zipfile.ZipFile(reply := io.BytesIO(), "w") as archive:
            archive.writestr("eurofxref-hist.csv", f"Date,USD\n{DAY},1.25\n")
        self.send_response(200)
        self.send_header("Content-Length", len(reply.getvalue()))
        self.end_headers()
        self.wfile.write(reply.getvalue())


class Smtp(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper() == b"DATA\r\n":
                self.wfile.write(b"354 go on\r\n")
                list(iter(self.rfile.readline, b".\r\n"))
            self.wfile.write(b"221 bye\r\n" if line.upper() == b"QUIT\r\n" else b"250 ok\r\n")


def send_mail(port):
    backend = SmtpBackend("127.0.0.1", port, use_tls=False, use_ssl=True, timeout=10)
    return EmailMessage("Hello", to=["ana@example.org"], connection=backend).send()


@pytest.mark.parametrize("store", STORES)
def test_rates_come_from_a_server_that_either_store_trusts(certificate, trust, store):
    trust(store)
    with listening(Bank, certificate) as port:
        assert newer_days(f"https://127.0.0.1:{port}/") == {DAY: {"USD": "1.25"}}


def test_rates_from_an_untrusted_server_are_refused(certificate, trust):
    refused = pytest.raises(ValidationError, match="CERTIFICATE_VERIFY_FAILED")
    with listening(Bank, certificate) as port, refused:
        newer_days(f"https://127.0.0.1:{port}/")


def test_rates_come_through_the_proxy_that_is_set(monkeypatch):
    with listening(socketserver.BaseRequestHandler) as silent, listening(Bank) as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy}")
        monkeypatch.setenv("no_proxy", "")

        assert DAY in newer_days(f"http://127.0.0.1:{silent}/")


@pytest.mark.parametrize("store", STORES)
def test_mail_goes_to_a_server_that_either_store_trusts(certificate, trust, store):
    trust(store)
    with listening(Smtp, certificate) as port:
        assert send_mail(port) == 1


def test_mail_does_not_go_to_an_untrusted_server(certificate, trust):
    with listening(Smtp, certificate) as port, pytest.raises(ssl.SSLCertVerificationError):
        send_mail(port)


def test_a_site_with_a_mail_server_uses_that_backend(env):
    env |= {"POKERROLL_MAIL_URL": "smtps://127.0.0.1", "POKERROLL_MAIL_FROM": "club@example.org"}
    code = "from django.core import mail; print(type(mail.get_connection()).__name__)"
    command = [*MANAGE, "shell", "--no-imports", "--command", code]

    assert subprocess.check_output(command, env=env, text=True).strip() == SmtpBackend.__name__
