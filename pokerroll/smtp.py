"""Sends mail, trusting the same authorities as the rate refresh."""

import ssl

from django.core.mail.backends import smtp
from django.utils.functional import cached_property

from sessions_log.rates.download import tls_context


class SmtpBackend(smtp.EmailBackend):
    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return tls_context()
