import asyncio
from decimal import Decimal

import numpy as np
import pytest
from jinja2 import Environment, StrictUndefined, UndefinedError
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from realizer_order import InputError, Orderer, Phrase, realize

EXTENSIONS = ["realizer_order.jinja.OrderExtension"]


@pytest.fixture
def render(orderer):
    def render(source, autoescape=True, kind=Environment, **values):
        environment = kind(
            extensions=EXTENSIONS, autoescape=autoescape, undefined=StrictUndefined
        )
        environment.orderer = orderer
        return environment.from_string(source).render(values)

    return render


def test_order_returns_the_templates_own_items(render):
    items = [{"name": "wooden", "id": 1}, {"id": 2}, None, {"name": "old", "id": 3}]
    assert (
        render(
            "{{ items | order('box', attribute='name') | map(attribute='id') | list }}",
            items=items,
        )
        == "[3, 1]"
    )


def test_realize_joins_and_picks_the_article(render):
    assert (
        render("{{ ['wooden', 'old'] | realize('table', determiner='a') }}")
        == "an old wooden table"
    )
    assert (
        render("{{ ['wooden', 'old'] | realize(head='table', separator=', ') }}")
        == "old, wooden table"
    )


@pytest.mark.parametrize(
    "empty", [np.False_, None, "", " \t", False, float("nan"), [], Markup("<b></b>")]
)
def test_missing_and_empty_attributes_are_skipped(render, empty):
    source = "{{ [p.material, p.absent, p.empty, absent, p.age] | realize('table') }}"
    assert (
        render(source, p={"material": " wooden ", "age": "old", "empty": empty})
        == "old wooden table"
    )


@pytest.mark.parametrize("items", ["absent", "none", "[]", "[none]"])
def test_no_attributes_at_all(render, items):
    assert (
        render("{{ " + items + " | realize('apple', determiner='a') }}") == "an apple"
    )


def test_a_missing_head_is_the_environments_to_judge(render):
    with pytest.raises(UndefinedError):
        render("{{ ['old'] | realize(absent) }}")


def test_numbers_are_attributes_and_stay_numbers(render):
    assert (
        render("{{ items | realize(500) }}", items=[0, 1962, 2.5, Decimal("1.10")])
        == "0 1962 2.5 1.10 500"
    )
    assert render("{{ [1, 2] | order | sum }}") == "3"


def test_pins_count_in_the_list_as_written(render):
    assert (
        render("{{ [none, 'wooden', 'red', 'big'] | realize('box', pinned=[0, 1]) }}")
        == "wooden big red box"
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "{{ ['<i> wooden', 'old'] | realize('A&B') }}",
            "old &lt;i&gt; wooden A&amp;B",
        ),
        (
            "{{ ['<i> wooden', bold] | realize('A&B', determiner='a') }}",
            "an <b>old</b> &lt;i&gt; wooden A&amp;B",
        ),
        (
            "{{ ['<i> wooden', bold] | order | join(' ') }}",
            "<b>old</b> &lt;i&gt; wooden",
        ),
        (
            "{{ ['wooden', 'old'] | realize('<u>box</u>' | safe, separator='<') }}",
            "old&lt;wooden <u>box</u>",
        ),
        (
            "{{ ['<br> wooden', 'old'] | realize('box', separator='<br>' | safe) }}",
            "old<br>&lt;br&gt; wooden box",
        ),
        ("{{ [bold, 'old', 'big'] | realize('old') }}", "big <b>old</b> old old"),
        (
            "{% autoescape false %}{{ ['<i> wooden', bold] | realize }}{% endautoescape %}",
            "<b>old</b> <i> wooden",
        ),
    ],
)
def test_data_is_escaped_once_and_markup_never(render, source, expected):
    assert render(source, bold=Markup("<b>old</b>")) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{{ 'old' | order }}", "a list of attributes, not str"),
        ("{{ ['old', {'name': 'big'}] | order }}", "attribute 1 is dict"),
        ("{{ [true] | realize }}", "attribute 0 is bool"),
        ("{{ ['old'] | order(pinned=[1]) }}", "pinned index 1"),
    ],
)
def test_bad_arguments_are_named(render, source, message):
    with pytest.raises(InputError, match=message):
        render(source)


def test_a_record_is_ordered_and_realized(render):
    record = "{'material': 'wooden', 'colour': p.absent, 'age': ['old', none], 'n': ''}"
    assert render(f"{{{{ {record} | realize('table') }}}}", p={}) == "old wooden table"
    assert render(f"{{{{ {record} | order('table') }}}}", False, p={}) == str(
        {"age": ["old", None], "material": "wooden"}
    )
    pinned = f"{{{{ {record} | realize('table', pinned=['material', 1]) }}}}"
    assert render(pinned, p={}) == "wooden old table"


def test_arrange_gives_the_templates_own_items_on_each_side(render):
    items = [{"name": "with pockets", "id": 1}, None, {"name": "red", "id": 2}]
    source = (
        "{% set before, after = items | arrange('dress', attribute='name') %}"
        "{{ before | map(attribute='id') | list }} {{ after | map(attribute='id') | list }}"
    )
    assert render(source, items=items) == "[2] [1]"
    record = "{{ {'detail': 'with pockets', 'colour': 'red', 'n': none} | arrange }}"
    assert render(record, False) == str(({"colour": "red"}, {"detail": "with pockets"}))


def test_true_says_its_kind(render):
    source = "{{ {'cursed': true, 'holy': false} | realize(head) }}"
    assert render(source, head=Markup("<b>sword</b>")) == "cursed <b>sword</b>"
    assert render("{{ {'cursed': true} | order }}", False) == str({"cursed": True})


def test_max_length_counts_no_tag_and_drops_an_attribute_with_its_tags(render):
    record = {"brand": Markup("<b>Acme</b>"), "material": Markup("<i>stoneware</i>")}
    source = "{{ record | realize('mug', max_length=9) }}"
    assert render(source, record=record) == "<b>Acme</b> mug"


def test_a_tree_is_realized_with_its_markup(render):
    source = (
        "{{ [Phrase('傘を', [red, absent, 'その']), Phrase(none, [absent]), '姉は']"
        " | realize('なくした', lang='ja') }}"
    )
    assert (
        render(source, red=Markup("<b>赤い</b>")) == "姉はその<b>赤い</b>傘をなくした"
    )
    whole = "{{ Phrase('table', ['wooden', 'old'], determiner='a') | realize }}"
    assert render(whole) == "an old wooden table"
    box = Phrase("box", ["red", "big"])
    assert box in ordered_items(render, [box, "old"])


def ordered_items(render, items):
    found = []
    render("{{ keep(items | order) }}", items=items, keep=found.extend)
    return found


def test_a_tree_that_contains_itself_is_refused(render):
    loop = Phrase("box", [])
    loop.modifiers.extend([loop, loop])
    with pytest.raises(InputError, match="contains itself"):
        render("{{ [loop] | realize }}", loop=loop)


def test_an_undefined_argument_is_one_that_was_not_given():
    arguments = ["separator", "determiner", "style", "pinned", "lang", "attribute"]
    keywords = ", ".join(f"{name}=absent" for name in arguments)
    source = f"{{{{ ['wooden', 'old'] | realize('box', {keywords}) }}}}"
    template = Environment(extensions=EXTENSIONS).from_string(source)
    assert template.render() == realize(["wooden", "old"], "box") == "old wooden box"


@pytest.mark.parametrize(
    ("determiner", "modifier", "expected"),
    [
        ("<b>a</b>", "old", "<b>an</b> old box"),
        ("<b>An</b>", "red", "<b>A</b> red box"),
        ("<b>the</b>", "other", "<b>the</b> other box"),
    ],
)
def test_a_determiner_keeps_its_markup(render, determiner, modifier, expected):
    source = "{{ [m] | realize('box', determiner=d) }}"
    assert render(source, m=modifier, d=Markup(determiner)) == expected


@pytest.mark.parametrize(
    "picture", ['<img src="x.png">', '<img alt="red">', '<i class="fa fa-star"></i>']
)
def test_a_picture_is_an_attribute(render, picture):
    items = [Markup(picture), "big"]
    assert picture in render("{{ items | realize('box') }}", items=items)
    assert sorted(ordered_items(render, items)) == sorted(items)


def test_a_view_of_a_dict_is_a_list(render):
    source = "{{ d.keys() | realize('box') }}"
    assert render(source, d={"wooden": 1, "old": 2}) == "old wooden box"


def test_an_async_generator_is_a_list():
    environment = Environment(extensions=EXTENSIONS, enable_async=True)
    source = (
        "{{ ['Wooden', 'Old'] | map('lower') | realize('box') }}, "
        "{{ ['red', 'big'] | select | order | join(' ') }}, {{ absent | realize('x') }}"
    )
    rendering = environment.from_string(source).render_async()
    assert asyncio.run(rendering) == "old wooden box, big red, x"


def test_attribute_stays_inside_the_sandbox(render):
    assert (
        render(
            "{{ [f] | realize('box', attribute='__name__') }}",
            kind=SandboxedEnvironment,
            f=len,
        )
        == "box"
    )


def test_the_orderer_may_be_set_after_compiling():
    environment = Environment(extensions=EXTENSIONS)
    template = environment.from_string("{{ ['wooden', 'old'] | realize('table') }}")
    assert template.render() == "old wooden table"
    environment.orderer = Orderer(rules={"first": ["wooden"]})
    assert template.render() == "wooden old table"


def test_another_language_gets_its_own_orderer(render):
    assert (
        render("{{ ['テニスを', none, '太郎は'] | realize('した', lang='ja') }}")
        == "太郎はテニスをした"
    )


@pytest.mark.parametrize("autoescape", [True, False])
def test_a_block_is_mended_and_its_tags_are_untouched(render, autoescape):
    block = '<p title="a wooden old table">She bought {}.</p><code>She bought a wooden old table.</code>'
    source = (
        "{% filter reorder %}"
        + block.format("a {{ material }} old table")
        + "{% endfilter %}"
    )
    assert render(source, autoescape, material="wooden") == block.format(
        "an old wooden table"
    )


def test_mending_neither_drops_nor_doubles_escaping(render):
    text, expected = (
        "She bought a wooden old table. <b> &",
        "She bought an old wooden table. &lt;b&gt; &amp;",
    )
    assert render("{{ text | reorder }}", text=text) == expected
    assert (
        render("{% filter reorder %}{{ text }}{% endfilter %}", text=text) == expected
    )


def test_an_escaped_quotation_is_still_a_quotation(render):
    source, text = (
        "{% filter reorder(quotes=quotes) %}{{ text }}{% endfilter %}",
        'He said "I saw a red big box".',
    )
    assert (
        render(source, text=text, quotes=False)
        == "He said &#34;I saw a red big box&#34;."
    )
    assert (
        render(source, text=text, quotes=True)
        == "He said &#34;I saw a big red box&#34;."
    )


def test_markdown_code_is_untouched(render):
    text = "I saw a red big box.\n\n    I saw a red big box.\n"
    assert render("{{ text | reorder(format='markdown') }}", text=text) == text.replace(
        "red big", "big red", 1
    )
