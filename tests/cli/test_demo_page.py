import shutil
import sys
from urllib.parse import urlsplit

import pytest

from hf_sentcomp.cli import main
from hf_sentcomp.compressor import Compressor
from hf_sentcomp.options import MAX_WORD_CHARS, Options

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = (
    "--disable-gpu --disable-quic --no-first-run "
    "--disable-background-networking --disable-component-update --disable-sync"
)
TEXT = "The old ferry, which was badly damaged in the storm, finally left the harbour at six on Monday morning."


@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")
def test_the_page_in_a_browser():
    pytest.importorskip("gradio")
    playwright = pytest.importorskip("playwright.sync_api")
    from hf_sentcomp.demo import serve

    compressor = Compressor.load()
    server = serve(compressor)
    elsewhere = []

    def stay_on_loopback(route):
        elsewhere.append(route.request.url)
        route.abort()

    try:
        with playwright.sync_playwright() as driver:
            page = driver.chromium.launch(executable_path=CHROMIUM, args=FLAGS.split()).new_page()
            page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", stay_on_loopback)
            page.goto(server.local_url)
            expect, compression = playwright.expect, page.locator("#compression")
            expect.set_options(timeout=60_000)
            expect(page.locator("#deletions del").first).to_be_visible()

            page.get_by_label("English or Russian text").fill(TEXT)
            for percent in (35, 100):
                page.get_by_role("slider").fill(str(percent))
                expect(compression).to_have_text(
                    compressor.read(TEXT).compress(Options(ratio=percent / 100))["compression"]
                )
            expect(page.locator("#deletions del")).to_have_count(0)

            markup = "<img src=x onerror=alert(1)> ${1 + 1} {{value}} stays <b>text</b>."
            page.get_by_label("English or Russian text").fill(markup)
            expect(compression).to_have_text(markup)
            assert page.locator("#compression *, #deletions *").count() == 0

            page.get_by_label("English or Russian text").fill("a" * (MAX_WORD_CHARS + 1))
            expect(page.locator("#error")).to_contain_text("word")
    finally:
        server.close()
    assert elsewhere == [] and not server.analytics_enabled


def test_a_missing_gradio_names_the_remedy(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "gradio", None)
    assert main(["demo"]) == 1
    assert "pip install gradio" in capsys.readouterr().err
