"""Sentences a second, raw text to raw text. Run it while the machine does nothing else.

python benchmarks/speed.py DATA peer           # beside LLMLingua-2, with both systems' word F1
python benchmarks/speed.py DATA interfaces     # each interface in a process of its own
python benchmarks/speed.py DATA scaling profile
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean, median
from unittest.mock import patch

from quality import pairs, row, texts

from hf_sentcomp import BUNDLED_MODEL
from hf_sentcomp.evaluation.scores import word_f1

PEER = "microsoft/llmlingua-2-bert-base-multilingual-cased-meetingbank"
SLAHAN_WORD_F1 = 82.85  # the published outputs of Kamigaito and Okumura (2020), under our scorer
POOLS = {"English": "google/train_cased.jsonl.gz", "Russian": "russian/headlines.jsonl.gz"}
INTERFACES = {
    "one string": lambda compress, sentences: compress("\n\n".join(sentences)),
    "list": lambda compress, sentences: compress(sentences),
    "generator": lambda compress, sentences: sum(1 for _ in compress(iter(sentences))),
    "datasets.map": lambda compress, dataset: dataset.map(
        lambda batch: {"compression": texts(compress(batch["text"]))}, batched=True
    ),
}


def timed(function, *args, **kwargs):
    start = time.perf_counter()
    result = function(*args, **kwargs)
    return time.perf_counter() - start, result


def load(model=None, **settings):
    from transformers import pipeline

    compress = pipeline("sentence-compression", model, device="cpu", **settings)
    compress("The first call loads the export.")
    return compress


def peer(args):
    from llmlingua import PromptCompressor
    from tokenizers import Tokenizer

    compress = load()
    # It would download a tiktoken vocabulary, only to count tokens. A local tokenizer counts them instead.
    with patch("tiktoken.encoding_for_model", lambda _: Tokenizer.from_file(f"{BUNDLED_MODEL}/tokenizer.json")):
        lingua = PromptCompressor(PEER, use_llmlingua2=True, device_map="cpu")

    def theirs(text):
        return lingua.compress_prompt(text, rate=0.45)["compressed_prompt"]

    points = {}
    row("set", "ours /s", "peer /s", "times", "ours, one ms", "peer, one ms", "times", "word F1: ours", "peer")
    for corpus in ("google", "russian"):
        sources, references = pairs(args.data / f"{corpus}/test.jsonl")
        theirs(sources[0])
        ours = len(sources) / median(timed(compress, sources)[0] for _ in range(3))
        best = max(size / timed(theirs, " ".join(sources[:size]))[0] for size in (100, 300))
        alone = [[timed(system, source) for source in sources[:50]] for system in (compress, theirs)]
        our_ms, their_ms = (1000 * median(seconds for seconds, _ in runs) for runs in alone)
        outputs = texts(result for _, result in alone[0]), [result for _, result in alone[1]]
        scores = (f"{100 * fmean(map(word_f1, output, references)):.1f}" for output in outputs)
        rates = f"{ours:.0f}", f"{best:.1f}", f"{ours / best:.1f}"
        row(corpus, *rates, f"{our_ms:.2f}", f"{their_ms:.0f}", f"{their_ms / our_ms:.0f}", *scores)
        points[corpus] = {"LLMLingua-2, best case": (best, fmean(map(word_f1, outputs[1], references)))}
        points[corpus]["bundled model"] = ours, fmean(map(word_f1, texts(compress(sources)), references))
        others = {"the same on PyTorch": partial(load, backend="torch")}
        others |= {path.name: partial(load, str(path)) for path in args.models if corpus == "google"}
        for name, make in others.items() if args.plot else ():
            seconds, results = timed(make(), sources)
            points[corpus][name] = len(sources) / seconds, fmean(map(word_f1, texts(results), references))
            print(name, "{:.0f} a second, word F1 {:.2%}".format(*points[corpus][name]))
    if args.plot:
        plot(points, args.plot)


def plot(points, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.4), layout="constrained")
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    for axes, title, systems in zip(panels, POOLS, points.values(), strict=True):
        for name, (rate, score) in systems.items():
            axes.plot(rate, 100 * score, "o", label=name)
        axes.set(title=title, xscale="log", xlabel="sentences a second", ylim=(40, 90))
        axes.set_xticks(ticks := [10, 30, 100, 300, 1000], [str(tick) for tick in ticks])
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set(ylabel="word F1")
    panels[0].axhline(SLAHAN_WORD_F1, color="grey", linestyle=":", label="SLAHAN, not timed")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=5, frameon=False)
    figure.savefig(path, dpi=110)


def interfaces(args):
    row("interface", "language", "sentences", "seconds", "a second", "peak MB")
    for language, pool in POOLS.items():
        sentences = pairs(args.data / pool)[0]
        for size in args.sizes:
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "in.jsonl")
                file.write_text("".join(json.dumps({"text": text}) + "\n" for text in islice(cycle(sentences), size)))
                for name in args.interfaces:
                    if name == "command line":
                        command = [Path(sys.executable).with_name("sentcomp"), "compress"]
                        command += [sentences[0]] if size == 1 else ["-q", "-i", file, "-o", Path(folder, "out.jsonl")]
                        seconds, (_, peak) = timed(in_process, command)
                    else:
                        output, peak = in_process([sys.executable, __file__, file, "one", "--interfaces", name])
                        seconds = float(output)
                    row(name, language, f"{size:,}", f"{seconds:.4g}", f"{size / seconds:.0f}", f"{peak:.0f}")


def in_process(command):
    """The command's output and its peak memory in MB, on Linux."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return output, usage.ru_maxrss * 1024 / 1e6


def one(args):
    """Time one interface on the sentences in the file `data`, after the pipeline has loaded."""
    [name], compress = args.interfaces, load()
    sentences = [json.loads(line)["text"] for line in args.data.open()]
    if name == "datasets.map":
        from datasets import Dataset

        sentences = Dataset.from_dict({"text": sentences})
    print(timed(INTERFACES[name], compress, sentences)[0])


def scaling(args):
    compress, sentences = load(), pairs(args.data / POOLS["English"])[0]
    document = "\n\n".join(" ".join(sentences[start : start + 5]) for start in range(0, len(sentences), 5))
    run_on = [word for word in " ".join(sentences[::-1][:400]).lower().split() if word.isalpha()]
    row("input", "a tenth, seconds", "whole, seconds", "times")
    cases = {
        "1 MB under one max_words": lambda share: compress(document[: 10**6 // share], max_words=60_000 // share),
        "5,000 words with no stop": lambda share: compress(" ".join(run_on[: 5000 // share])),
    }
    for name, case in cases.items():
        tenth, whole = (min(timed(case, share)[0] for _ in range(2)) for share in (10, 1))
        row(name, f"{tenth:.3f}", f"{whole:.3f}", f"{whole / tenth:.1f}")


def profile(args):
    """Where one stream's time goes, and how near the network runs to this machine's int8 matrix rate."""
    import torch

    from hf_sentcomp.decoding.sentence import Sentence
    from hf_sentcomp.document import Document
    from hf_sentcomp.runtime.onnx_runner import OnnxRunner

    compress, sources = load(), pairs(args.data / "google/test.jsonl")[0]
    spent, pieces = {}, []

    def watch(owner, name, part):
        method = getattr(owner, name)

        def watched(self, *arguments):
            seconds, result = timed(method, self, *arguments)
            spent[part] = spent.get(part, 0) + seconds
            pieces.extend([len(arguments[0].input_ids)] if owner is OnnxRunner else [])
            return result

        setattr(owner, name, watched)

    watch(OnnxRunner, "_run_one", "network")
    watch(Sentence, "__init__", "decoding")
    watch(Document, "compress", "decoding")
    row("options", "ms a sentence", "network", "decoding and rendering")
    for options in ({}, {"ratio": 0.5}, {"max_chars": 80}):
        spent.clear()
        pieces.clear()
        total, _ = timed(lambda options: [compress(source, **options) for source in sources], options)
        row(
            options,
            f"{1000 * total / len(sources):.2f}",
            *(f"{spent[part] / total:.0%}" for part in ("network", "decoding")),
        )

    weights = sum(weight.numel() for name, weight in compress.model.named_parameters() if "embeddings" not in name)
    torch.set_num_threads(1)
    square = torch.ones(2048, 2048, dtype=torch.int8)
    peak = 2 * 2048**3 / min(timed(torch._int_mm, square, square)[0] for _ in range(5))
    rate = 2 * weights * sum(pieces) / spent["network"]
    print(f"network: {rate / 1e9:.0f} GOP/s; int8 matrices: {peak / 1e9:.0f} on one core")


def main():
    measures = {measure.__name__: measure for measure in (peer, interfaces, scaling, profile, one)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("measures", nargs="+", choices=measures)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 1000, 100_000])
    parser.add_argument("--interfaces", nargs="+", default=[*INTERFACES, "command line"])
    parser.add_argument("--plot", type=Path, help="for peer: where to draw accuracy against speed")
    parser.add_argument("--models", type=Path, nargs="+", default=[], help="further English models for the plot")
    args = parser.parse_args()
    for name in args.measures:
        measures[name](args)


if __name__ == "__main__":
    main()
