import os
import shlex

import pytest

from bot.practice.web.launch import open_in_browser


@pytest.mark.skipif(os.name != "posix", reason="the stand-in browser is a shell script")
def test_the_named_browser_opens_quietly_while_we_go_on(tmp_path, monkeypatch, capfd):
    pipe, browser = tmp_path / "pipe", tmp_path / "browser"
    os.mkfifo(pipe)
    # The script cannot end until the pipe is read, so a call that waited for it would hang.
    browser.write_text(f'#!/bin/sh\necho out; echo err >&2; echo "$1" > {shlex.quote(str(pipe))}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    open_in_browser("http://127.0.0.1/?a=1&b=2")
    assert pipe.read_text() == "http://127.0.0.1/?a=1&b=2\n"
    assert capfd.readouterr() == ("", "")
