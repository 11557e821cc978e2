"""What the `datasets` builders in dataset_scripts/ share: features, the Parquet folder and the card."""

import glob
import hashlib
import sys
import tempfile
import zlib
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar

import datasets
from datasets.exceptions import DatasetGenerationError
from huggingface_hub import DatasetCardData

from hf_sentcomp.corpora.labelling import Outcome, Tally, to_row
from hf_sentcomp.corpora.resolution import Labelled
from hf_sentcomp.files.atomic import atomic_folder

FEATURES = datasets.Features(
    id=datasets.Value("string"),
    sentence=datasets.Value("string"),
    compression=datasets.Value("string"),
    headline=datasets.Value("string"),
    words=datasets.List(datasets.Value("string")),
    labels=datasets.List(datasets.ClassLabel(names=["delete", "keep"])),
)
RESTRICTED_TAG = "not-for-redistribution"  # push_to_hub.py refuses such a dataset for a public repo
_CARD = """\
---
{metadata}
---
# {title}

{source}

## Terms
{terms}

## Fields
`words` are the tokens of `sentence`, and `labels` marks each as delete (0) or keep (1). `compression` is the corpus's
own text if it has one, else the kept words. `headline` is empty where the corpus has none. `id` names the record in
the source files.

## Statistics
The rate is the share of words kept, punctuation aside.

| split | pairs |
|---|---|
{statistics}
"""


class CorpusBuilder(datasets.GeneratorBasedBuilder):
    """A corpus of labelled sentences. Its inputs are `data_files`, so that `datasets` notices when one changes."""

    TITLE: ClassVar[str]
    LANGUAGE: ClassVar[str]
    SOURCE: ClassVar[str]
    TERMS: ClassVar[str]
    REDISTRIBUTABLE: ClassVar[bool] = False

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.tallies: dict[str, Tally] = {}

    @abstractmethod
    def splits(self) -> list[str]:
        """The names of the splits that the given files can fill."""

    @abstractmethod
    def outcomes(self, split: str) -> Iterable[Outcome]:
        """Each pair of `split`, labelled or dropped."""

    def files(self, role: str) -> list[str]:
        """The `data_files` under the key `role`."""
        return list(self.config.data_files.get(role, []))

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(description=self.SOURCE, license=self.TERMS, features=FEATURES)

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        return [datasets.SplitGenerator(split, {"split": split}) for split in self.splits()]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, dict[str, Any]]]:
        tally = self.tallies[split] = Tally()
        for key, (candidate, result) in enumerate(self.outcomes(split)):
            tally.add(result)
            if isinstance(result, Labelled):
                yield key, to_row(candidate, result)


def bucket(key: str, buckets: int) -> int:
    """A number below `buckets` to choose a split by, which depends on neither the order nor the rest of the input."""
    return zlib.crc32(key.encode(errors="replace")) % buckets


def find_files(paths: Iterable[str | Path], pattern: str = "*") -> list[Path]:
    """`paths`, with each folder replaced by the files under it that match `pattern`."""
    files = []
    for path in map(Path, paths):
        found = sorted(file for file in (path.rglob(pattern) if path.is_dir() else [path]) if file.is_file())
        if not found:
            raise FileNotFoundError(f"{path} has no file {pattern}" if path.is_dir() else f"{path} does not exist")
        files += found
    return files


def write_dataset(
    builder_class: type[CorpusBuilder], output: str | Path, files: Mapping[str, Iterable[Path]], **config: Any
) -> None:
    """Build from `files` into a folder of Parquet and a card, which plain `load_dataset` reads. Nothing is cached."""
    patterns = {role: [glob.escape(str(path.absolute())) for path in paths] for role, paths in files.items() if paths}
    with atomic_folder(output) as folder, tempfile.TemporaryDirectory(dir=folder) as scratch:
        builder = builder_class(data_files=patterns, cache_dir=scratch, **config)
        built = Path(scratch, "built")
        try:
            builder.download_and_prepare(str(built), file_format="parquet")
        except DatasetGenerationError as error:
            raise error.__cause__ or error from None
        for split, tally in builder.tallies.items():
            print(f"{split}: {tally}", file=sys.stderr)
        filled = [split for split, tally in builder.tallies.items() if tally.labelled]  # an empty split fails to load
        if not filled:
            raise ValueError("no pair could be labelled, so no dataset was written")
        (folder / "data").mkdir()
        shards = {split: list(_move_shards(built, split, folder)) for split in filled}
        (folder / "README.md").write_text(_card(builder, shards), encoding="utf-8")


def _move_shards(built: Path, split: str, folder: Path) -> Iterator[str]:
    """Names carry a digest, as `load_dataset` keys a folder's cache by the card's paths and would miss new content."""
    for number, shard in enumerate(sorted(built.glob(f"*-{split}[-.]*parquet"))):
        with shard.open("rb") as file:
            name = f"data/{split}-{number:05}-{hashlib.file_digest(file, 'sha256').hexdigest()[:12]}.parquet"
        shard.rename(folder / name)
        yield name


def _card(builder: CorpusBuilder, shards: dict[str, list[str]]) -> str:
    data_files = [{"split": split, "path": names} for split, names in shards.items()]
    metadata = DatasetCardData(
        pretty_name=builder.TITLE,
        language=builder.LANGUAGE,
        license="other",
        task_categories=["token-classification", "summarization"],
        tags=["sentence-compression", *([] if builder.REDISTRIBUTABLE else [RESTRICTED_TAG])],
        configs=[{"config_name": "default", "data_files": data_files}],
    )
    return _CARD.format(
        metadata=metadata.to_yaml(),
        title=builder.TITLE,
        source=builder.SOURCE,
        terms=builder.TERMS,
        statistics="\n".join(f"| {split} | {tally} |" for split, tally in builder.tallies.items()),
    )
