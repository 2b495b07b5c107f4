"""The lesson page: the tree as grown, beside the arithmetic of whichever node is chosen.

The tree is a nested list of links, which page.css draws and page.js folds.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from html import escape
from itertools import islice

from id3ref.branches import Branch
from id3ref.explaining.choice import choice
from id3ref.explaining.document import Heading, Html, as_html, left_out, web_page
from id3ref.explaining.pruning import fate
from id3ref.explaining.solution import closing, heading, opening, table
from id3ref.explaining.steps import Step
from id3ref.rendering.picture import colours, edge, legend, lines, tint
from id3ref.rendering.words import verdict
from id3ref.tree import Leaf
from id3ref.values import Value, size
from id3ref.walking import fold

_CONTROLS = """<div class="controls"><button id="out" aria-label="Zoom out">−</button>
<button id="in" aria-label="Zoom in">+</button> <button id="fit">Fit</button>
<button id="unfold">Unfold all</button> <a href="#finished">The finished tree</a>
<p>Choose a node, or use the arrow keys and Enter.</p></div>"""


def as_page(steps: Sequence[Step]) -> Html:
    """One file that works offline."""
    root, worked, colour = steps[0], set(steps), colours(steps[0].tree)
    drawn = [root]
    for step in drawn:
        drawn += _drawn_below(worked, step).values()
    drawn.sort(key=lambda step: (step.gone, step.route))
    key = legend(root.tree, colour)
    body = [
        f"<header>{as_html(opening(steps))}</header>",
        f'<div class="paper">{as_html(table(root))}</div>',
        f'<main><nav id="tree" aria-label="The tree as grown">{_CONTROLS}<div class="pane">',
        '<ul role="tree" aria-label="The tree as grown">',
        fold(root, partial(_drawn_below, worked), partial(_item, worked, colour)),
        '</ul></div><p class="key">',
        *(f'<span><i style="background: {fill}"></i>{escape(text)}</span>' for text, fill in key),
        "</p></nav><article>",
        *(_section(worked, step) for step in drawn),
        f'</article></main><footer id="finished">{as_html(closing(steps))}</footer>',
    ]
    return web_page("\n".join(body), script=True)


def _drawn_below(worked: Collection[Step], step: Step) -> Mapping[Branch, Step]:
    """The branches of a node that is worked through, unless none is left or worked through."""
    below, most = step.below if step in worked else {}, 4 * step.pen.most
    if all(each.gone and each not in worked for each in below.values()):
        return {}
    return {key: each for key, each in below.items() if each.route[-1] <= most or each in worked}


def _is_brief(worked: Collection[Step], step: Step) -> bool:
    """A leaf whose rows agree needs no arithmetic, so none of it is missing."""
    return step not in worked and len(step.rows.counts) > 1


def _item(
    worked: Collection[Step], colour: Mapping[Value, str], step: Step, below: dict[Branch, str]
) -> str:
    """A step's box, with the items for its branches."""
    tree, rows, marks = step.tree, size(step.tree.counts), _marks(worked, step)
    name, detail = map(escape, lines(tree, cut=not below))
    words = [f"<b>{name}</b>", detail, *(f"<em>{escape(t)}</em>" for t in marks.values() if t)]
    bar = "".join(
        f'<i style="flex: {count / rows * 100:.1f}; background: {colour[label]}"></i>'
        for label, count in tree.counts.items()
    )
    fill = colour[tree.label]
    style = f"--line: {fill}; --fill: {tint(fill)}" if isinstance(tree, Leaf) else ""
    way = f'<span class="edge">{escape(edge(step.branch))} </span>' if step.parent else ""
    link = (
        f'<a role="treeitem" aria-level="{len(step.route) + 1}" href="#{_id(step)}" '
        f'class="{" ".join(marks)}">{way}<span class="box" style="{style}">'
        f'{" <br>".join(words)}<span class="shares">{bar}</span></span></a>'
    )
    items = "".join(below.values())
    if below and (more := len(step.below) - len(below)):
        items += f'<li role="none"><span class="edge">{more} more branches</span></li>'
    group = f'<ul role="group">{items}</ul>' if below else ""
    return f'<li role="none">{link}{group}</li>'


def _marks(worked: Collection[Step], step: Step) -> dict[str, str]:
    """A box's classes, each with the words that say the same."""
    marks = {"leaf": ""} if isinstance(step.tree, Leaf) else {}
    if step.gone:
        return marks | {"gone": "pruned away"}
    if step.pruned:
        what = ": a branch moves up" if step.raised else f" to {verdict(step.tree)}"
        marks["pruned"] = f"pruned{what}"
    return marks | {"brief": "not worked out"} if _is_brief(worked, step) else marks


def _section(worked: Collection[Step], step: Step) -> str:
    """On a screen the verdict comes first, and the working and the rows after it."""
    top, *blocks = [*heading(step), *fate(step)]
    if _is_brief(worked, step):
        blocks.append(left_out("the arithmetic of this node", "max_nodes"))
    else:
        facts, trials, outcome = choice(step)
        blocks += [*facts, *outcome, *trials]
    rows = as_html([Heading("Rows", 3), *table(step)]) if step in worked else ""
    links = [_link(step.parent, f"↑ {step.parent.title}")] if step.parent else []
    below = islice(_drawn_below(worked, step).values(), step.pen.most)
    links += [_link(each, f"↓ {each.conditions[-1]}") for each in below]
    return (
        f'<section id="{_id(step)}" class="{"worked" if step in worked else "brief"}">\n'
        f'{as_html([top])}\n<p class="links"><a href="#tree">Picture</a> {" ".join(links)}</p>\n'
        f'{as_html(blocks)}<div class="rows">{rows}</div></section>'
    )


def _link(step: Step, text: str) -> str:
    return f'<a href="#{_id(step)}">{escape(text)}</a>'


def _id(step: Step) -> str:
    return "-".join(["node", *map(str, step.route)])
