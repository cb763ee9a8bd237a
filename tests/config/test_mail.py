import ssl

import pytest
import trustme
from aiosmtpd.controller import Controller
from django.core.mail import get_connection, send_mail

from config.settings import EMAIL_BACKEND
from tests.smtp import Inbox


def test_mail_trusts_certifis_authorities_and_no_stranger(tmp_path, monkeypatch):
    authority, inbox = trustme.CA(), Inbox()
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server = Controller(inbox, "127.0.0.1", inbox.port, server_hostname="x", tls_context=context, ready_timeout=60)

    def send():
        connection = get_connection(EMAIL_BACKEND, host="127.0.0.1", port=inbox.port, use_tls=True)
        send_mail("Standings", "…", "club@example.org", ["owner@example.org"], connection=connection)

    server.start()
    try:
        with pytest.raises(ssl.SSLCertVerificationError):
            send()
        authority.cert_pem.write_to_path(tmp_path / "authorities.pem")
        monkeypatch.setattr("certifi.where", lambda: str(tmp_path / "authorities.pem"))
        send()
    finally:
        server.stop()
    assert [message["Subject"] for message in inbox.messages] == ["Standings"]
