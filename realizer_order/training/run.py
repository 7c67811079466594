"""`train`: checks all that it can, then counts, lets the backend learn, and writes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from realizer_order.backend import Backend, Training
from realizer_order.corpus.batches import Reading
from realizer_order.corpus.columns import Columns
from realizer_order.corpus.counts import encode
from realizer_order.corpus.gathering import Gathered, gather
from realizer_order.corpus.progress import Report, reporting
from realizer_order.corpus.shards import Extraction
from realizer_order.corpus.sources import Inputs, StrPath, find_sources, real_path
from realizer_order.corpus.work import Work, digest, work_beside
from realizer_order.errors import InputError, PluginError, require
from realizer_order.io.files import check_output, replacing, writing
from realizer_order.model import Model, ModelSource, is_model, read_model
from realizer_order.ordering.registry import Registry


class Trained(NamedTuple):
    """How many phrases with two different modifiers or more the input had."""

    phrases: int
    distinct: int


def train(
    inputs: Inputs,
    output: StrPath | None = None,
    *,
    lang: str = "en",
    backend: str | None = None,
    model: ModelSource | None = None,
    from_scratch: bool = False,
    counts: StrPath | None = None,
    format: str | None = None,
    column: str | None = None,
    title: str | None = None,
    head: str | None = None,
    attributes: Iterable[str] | None = None,
    encoding: str = "utf-8",
    jobs: int = 1,
    scheduler: str | None = None,
    plugins: Iterable[object] = (),
    progress: bool = False,
) -> Trained:
    """Adapt the shipped model, or `model`, to the habits of files and folders, and
    write it to `output`.

    `counts` is a file for the extracted counts, which is itself an input; with no
    `output`, that is all the work. `scheduler` is the address of a Dask scheduler.
    `title`, `head` and `attributes` name the columns of a catalogue.

    After a kill, the same call goes on where the last one stopped.
    """
    registry = Registry(plugins)
    reading = Reading(encoding, column, Columns.checked(title, head, attributes))
    outputs = _outputs(output, counts)
    sources = find_sources(inputs, format, outputs)
    registry.language(lang)
    learner = None
    if output is not None:
        _check_replaceable(outputs[0])
        learner = _learner(registry, lang, backend, model, from_scratch)
    with work_beside(outputs[0]) as work, reporting(progress) as report:
        gathered = gather(
            sources,
            reading,
            Extraction(lang, column, registry.plugins),
            jobs=jobs,
            scheduler=scheduler,
            work=work,
            report=report,
        )
        useful = [
            count
            for example, count in gathered.examples.items()
            if len(set(example.modifiers)) > 1
        ]
        if not useful:
            work.clear()
            raise InputError(
                f"nothing to learn from: read as {lang!r}, "
                "no phrase in the input has two modifiers"
            )
        if counts is not None:
            with writing(Path(counts)), replacing(Path(counts)) as file:
                file.write(encode(gathered.examples, lang))
        if learner:
            learner.learn(gathered, work, report).save(outputs[0])
    return Trained(sum(useful), len(useful))


def _outputs(output: StrPath | None, counts: StrPath | None) -> list[Path]:
    """The files to write, the model first."""
    paths = [check_output(path) for path in (output, counts) if path is not None]
    if not paths or len(set(map(real_path, paths))) < len(paths):
        raise InputError(
            "give a file for the model (output, -o), "
            "or for the counts (counts, --counts), or one for each"
        )
    if counts is not None and Path(counts).suffix != ".counts":
        raise InputError(
            f"cannot write {counts}: "
            "a counts file's name ends in .counts, by which it is known as input"
        )
    return paths


def _check_replaceable(output: Path) -> None:
    if output.exists() and output.stat().st_size and not is_model(output):
        raise InputError(f"cannot write {output}: a file that is no model is there")


@dataclass(frozen=True)
class _Learner:
    lang: str
    backend: Backend
    train: Callable[[Training], Model]
    base: Model | None

    def learn(self, gathered: Gathered, work: Work, report: Report) -> Model:
        name, base = self.backend.name, self.base
        base_bytes = base.to_bytes(compress=False) if base else b""
        key = digest(gathered.key.encode(), name.encode(), base_bytes)
        folder = work.checkpoints(key)
        model = self.train(
            Training(
                lang=self.lang,
                examples=gathered.examples,
                base=base,
                work=folder,
                progress=report,
            )
        )
        is_own = isinstance(model, Model) and model.backend == name
        if not is_own or model.lang != self.lang:
            raise PluginError(
                f"the backend {name!r} must return a Model of its own "
                f"for {self.lang!r}, not {model!r}"
            )
        # A model that does not open must not take the place of one that does.
        self.backend.load(self.lang, Model.from_bytes(model.to_bytes(compress=False)))
        return model


def _learner(
    registry: Registry,
    lang: str,
    name: str | None,
    model: ModelSource | None,
    from_scratch: bool,
) -> _Learner:
    if model is not None and from_scratch:
        raise InputError(
            "a model is adapted, and training from scratch starts with none: "
            "ask for one of the two"
        )
    backend = registry.backend(name, registry.language(lang), model)
    if backend.train is None:
        raise InputError(f"the backend {backend.name!r} cannot be trained")
    for module, extra in backend.train_needs.items():
        require(module, extra=extra)
    source = backend.shipped if model is None and not from_scratch else model
    base = None if source is None else read_model(source)
    if base:
        backend.load(lang, base)
    return _Learner(lang, backend, backend.train, base)
