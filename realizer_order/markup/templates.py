"""Blocks of Jinja, Django, Liquid, Hugo and MyST that hold code or message keys."""

import re

from realizer_order.markup.layout import Layout, Region, Role

_NAMES = "highlight|codeblock|mermaid|comment|blocktranslate|blocktrans|trans"
_NAMES += "|javascript|schema|stylesheet"
_DIRECTIVES = "code|code-block|code-cell|sourcecode|math|mermaid|raw|eval-rst"
#: Django's {% trans "text" %} and Hugo's {{< name />}} have no body.
_OPENING = re.compile(
    rf"""\{{%[-+]?\s*(?!trans\s+["'])(?P<tag>{_NAMES})(?![\w-])"""
    rf"|\{{\{{[<%][ \t]*(?P<shortcode>{_NAMES})(?![\w-])(?![^{{}}\r\n]*/[>%]\}}\}})"
    rf"|(?<!:)(?P<fence>:{{3,}}+)[ \t]*\{{(?:{_DIRECTIVES})\}}"
)


def mark_template_blocks(layout: Layout, html: str) -> str:
    """Mark each block, and blank it in `html`. An unclosed one runs to the end."""
    source = layout.source
    kept: list[str] = []
    done = 0
    for opening in _OPENING.finditer(source):
        start = opening.start()
        if start < done or layout.role(start) is not Role.PROSE:
            continue
        if name := opening["tag"]:
            opener = f"{{% {name} %}}"
            closing = rf"\{{%[-+]?\s*end{name}\s*[-+]?%\}}"
        elif fence := opening["fence"]:
            opener, closing = f"{fence}{{code}}", rf"(?<![^\s]){fence}:*+(?!\S)"
        else:
            name = opening["shortcode"]
            opener = f"{{{{< {name} >}}}}"
            closing = rf"\{{\{{[<%][ \t]*/[ \t]*{name}[ \t]*[>%]\}}\}}"
        found = re.compile(closing).search(source, opening.end())
        end = found.end() if found else len(source)
        layout.regions.append(Region(start, end if found else end + 1, opener))
        layout.cover(start, end, Role.PLACEHOLDER)
        kept += html[done:start], " " * (end - start)
        done = end
    return "".join([*kept, html[done:]])
