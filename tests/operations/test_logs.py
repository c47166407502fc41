"""Logs hold no token, and none of the details that an exception may quote."""

import logging
import sys

from bot.logs import RedactingFormatter

SECRET = "AAHdqTcvCH1vGWJxfSeofSAs0K5PALDsaw"


def test_a_token_is_masked_in_a_url_and_an_exceptions_text_is_left_out():
    row = "Vera +442079460123"
    try:
        raise ValueError(row)
    except ValueError:
        urls = f"/bot123456:{SECRET}/getMe /bot123456%3A{SECRET}/getMe"
        line = RedactingFormatter().format(logging.makeLogRecord({"msg": urls, "exc_info": sys.exc_info()}))
    assert line.startswith("/bot<token>/getMe /bot<token>/getMe\n")
    assert line.endswith("ValueError")
    assert "Vera" not in line
