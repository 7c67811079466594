"""The three Jinja filters, on a product that has no colour."""

from jinja2 import Environment

PAGE = """\
{% set record = {"material": item.material, "colour": item.colour, "age": item.age} -%}
<h1>{{ record | realize(item.name, determiner="a") | capitalize }}</h1>
<p>Tags: {{ item.tags | order(item.name) | join(", ") }}</p>
{% filter reorder -%}
<p title="red big box">It comes in a red big box.</p>
{%- endfilter %}"""

environment = Environment(
    extensions=["realizer_order.jinja.OrderExtension"], autoescape=True
)
item = {
    "name": "table",
    "material": "wooden",
    "age": "old",
    "tags": ["French", "", "large"],
}
print(environment.from_string(PAGE).render(item=item))
