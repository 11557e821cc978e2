"""A page with a text box and a length slider. Needs the `demo` extra."""

from functools import lru_cache
from html import escape

import gradio as gr

from hf_sentcomp.compressor import Compressor
from hf_sentcomp.files.diff import segments
from hf_sentcomp.options import Options

EXAMPLE = (
    "The city council, which met late on Tuesday, has not yet approved the long-delayed plan to build a second bridge "
    "across the river.\n\n"
    "Как сообщили в пресс-службе музея, известная картина, похищенная десять лет назад, вчера вернулась в Тулу."
)
_CSS = """
#deletions, #compression { white-space: pre-wrap; font-size: 1.1rem; line-height: 1.6 }
#deletions del { color: var(--error-text-color) }
"""


def serve(compressor: Compressor, port: int | None = None, host: str = "127.0.0.1") -> gr.Blocks:
    """Start the page and return. Neither the page nor the server contacts any other host."""
    page = _page(compressor)
    page.launch(
        server_name=host,
        server_port=port,
        share=False,
        ssr_mode=False,
        prevent_thread_lock=True,
        quiet=True,
        footer_links=[],
        css=_CSS,
        theme=gr.themes.Default(font=["system-ui", "sans-serif"], font_mono=["monospace"]),  # not Google's fonts
    )
    return page


def _page(compressor: Compressor) -> gr.Blocks:
    read = lru_cache(maxsize=4)(compressor.read)  # the slider then runs only the decoder

    def show(text: str, percent: float | None, natural: bool) -> str:
        try:
            result = read(text).compress(Options(ratio=None if natural or percent is None else percent / 100))
        except ValueError as error:
            return f'<p id="error" role="alert">{escape(str(error))}</p>'
        marked = (f"<del>{escape(s)}</del>" if deleted else escape(s) for s, deleted in segments(text, result["spans"]))
        return (
            f'<h3>Deletions</h3><div id="deletions">{"".join(marked)}</div>'
            f"<h3>Compression: {result['ratio']:.0%} of the words</h3>"
            f'<div id="compression">{escape(result["compression"])}</div>'
        )

    with gr.Blocks(title="Sentence compression", analytics_enabled=False) as page:
        gr.Markdown("# Sentence compression")
        text = gr.Textbox(EXAMPLE, label="English or Russian text", lines=4)
        percent = gr.Slider(10, 100, 60, step=5, label="Share of words to keep, %")
        natural = gr.Checkbox(label="Let the model choose the length")
        natural.change(lambda chosen: gr.Slider(interactive=not chosen), natural, percent)
        gr.on(
            [page.load, text.change, percent.change, natural.change],
            show,
            [text, percent, natural],
            gr.HTML(),
            trigger_mode="always_last",
            show_progress="hidden",
        )
    return page
