"""`train`: checks all that it can, then counts, lets the backend learn, and writes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from realizer_order.backend import Backend, Training
from realizer_order.catalogues.house import learn_habits
from realizer_order.catalogues.roles import Columns
from realizer_order.errors import InputError, PluginError, require
from realizer_order.io.files import StrPath, check_output, output_file, same_file
from realizer_order.learning.counts import CorpusCounts, encode
from realizer_order.learning.gathering import digest, gather, work_beside
from realizer_order.learning.progress import Report, reporting
from realizer_order.learning.sources import Batcher, Inputs, find_files
from realizer_order.model import Model, ModelSource, is_model, language_for, read_model
from realizer_order.ordering.registry import Registry
from realizer_order.request import Example


class Trained(NamedTuple):
    """How many phrases of the input showed an order, or a side of the head."""

    phrases: int
    distinct: int


def train(
    inputs: Inputs,
    output: StrPath | None = None,
    *,
    lang: str | None = None,
    backend: str | None = None,
    model: ModelSource | None = None,
    from_scratch: bool = False,
    features: str | None = None,
    counts: StrPath | None = None,
    format: str | None = None,
    column: str | None = None,
    title: str | None = None,
    head: str | None = None,
    attributes: Iterable[str] | None = None,
    guess: bool = True,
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
    `title`, `head` and `attributes` name the columns of a catalogue; without `guess`,
    no other is read. `features` names one of the backend's other sets of features, and
    learns from scratch.

    After a kill, the same call goes on where the last one stopped.
    """
    registry = Registry(plugins)
    language = registry.language(language_for(lang, model), plain=True)
    columns = Columns.checked(title, head, attributes, guess)
    batcher = Batcher(language, encoding, column, columns)
    outputs = _outputs(output, counts, model)
    files = find_files(inputs, format, outputs)
    if output is not None:
        if (
            Path(output).exists()
            and Path(output).stat().st_size
            and not is_model(outputs[0])
        ):
            raise InputError(f"cannot write {output}: a file that is no model is there")
        learner = registry.backend(backend, language, model)
        if features is not None and features not in learner.feature_sets:
            raise InputError(
                f"the backend {learner.name!r} has no set of features {features!r}: "
                f"it has {', '.join(learner.feature_sets) or 'only its usual one'}"
            )
        base = _base(learner, language.name, model, from_scratch or bool(features))
    with work_beside(outputs[0]) as work, reporting(progress) as report:
        found, key = gather(
            files,
            batcher,
            registry.plugins,
            jobs=jobs,
            scheduler=scheduler,
            report=report,
            work=work,
        )
        useful = [n for example, n in found.examples.items() if example.shows_order]
        if not useful:
            work.clear()
            raise InputError(
                f"nothing to learn from: read as {language.name!r}, "
                "no phrase in the input has two modifiers"
            )
        if counts is not None:
            with output_file(counts, private_as=[file.path for file in files]) as file:
                file.write(encode(found.examples, found.lang, found.habits))
        if output is not None:
            base_bytes = base.to_bytes(compress=False) if base else b""
            key = digest(
                key.encode(), f"{learner.name} {features}".encode(), base_bytes
            )
            folder = work.checkpoints(key)
            _learn(learner, base, found, folder, report, features).save(output)
    return Trained(sum(useful), len(useful))


def _outputs(
    output: StrPath | None, counts: StrPath | None, model: ModelSource | None
) -> list[Path]:
    """The files to write, the model first. It may replace the one that it adapts."""
    paths = [] if output is None else [check_output(output)]
    paths += [] if counts is None else [check_output(counts, [model])]
    if not paths or (len(paths) == 2 and same_file(*paths)):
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


def _base(
    backend: Backend, lang: str, model: ModelSource | None, from_scratch: bool
) -> Model | None:
    """The model to adapt, once it is seen that the backend is ready to learn."""
    if model is not None and from_scratch:
        raise InputError(
            "a model is adapted, and training from scratch starts with none: "
            "ask for one of the two"
        )
    if backend.train is None:
        raise InputError(f"the backend {backend.name!r} cannot be trained")
    for module, extra in backend.train_needs.items():
        require(module, extra=extra)
    source = backend.shipped if model is None and not from_scratch else model
    base = None if source is None else read_model(source)
    if base:
        backend.load(lang, base)
    return base


def _learn(
    backend: Backend,
    base: Model | None,
    counts: CorpusCounts,
    work: Path,
    report: Report,
    features: str | None,
) -> Model:
    """The backend's model, with the habits of the titles beside what it learnt."""
    assert backend.train
    lang, examples = counts.lang, counts.examples
    if not backend.places_head:
        _part_titles(examples)
    model = backend.train(
        Training(
            lang=lang,
            examples=examples,
            base=base,
            work=work,
            progress=report,
            features=features,
        )
    )
    if not isinstance(model, Model) or (model.backend, model.lang) != (
        backend.name,
        lang,
    ):
        raise PluginError(
            f"the backend {backend.name!r} must return a Model of its own "
            f"for {lang!r}, not {model!r}"
        )
    if titles := learn_habits(
        counts.habits, base.meta.get("titles", {}) if base else {}
    ):
        model = replace(model, meta={**model.meta, "titles": titles})
    # A model that does not open must not take the place of one that does.
    backend.load(lang, Model.from_bytes(model.to_bytes(compress=False)))
    return model


def _part_titles(examples: Counter[Example]) -> None:
    """Make two phrases of each title, for a backend that knows no sides.

    "Oak Table, Brown" does not tell it whether brown would go before oak.
    """
    for title in [example for example in examples if example.style == "title"]:
        count, cut = examples.pop(title), title.before or 0
        for side in slice(cut), slice(cut, None):
            if values := title.modifiers[side]:
                examples[Example(values, title.head, kinds=title.kinds[side])] += count
