"""The `translate`, `url`, `static` and `icon` tags, worked out once where they take literals.

A page has hundreds of them, and each gives the same text every time.
"""

import re
from collections.abc import Callable, Hashable

from django import template
from django.template import defaulttags
from django.template.base import Node, Parser, Token
from django.templatetags import i18n, static
from django.urls import get_script_prefix
from django.utils.translation import get_language

from design import tags

register = template.Library()
Tag = Callable[[Parser, Token], Node]
_STRING = r"""("[^"]*"|'[^']*')"""
_LITERAL = re.compile(rf"\w+(\s+{_STRING})+(\s+context\s+{_STRING})?")


class Constant(Node):
    child_nodelists = ()

    def __init__(self, node: Node, depends_on: Callable[[], Hashable]) -> None:
        self.node, self.depends_on = node, depends_on
        self.texts: dict[Hashable, str] = {}

    def render(self, context: template.Context) -> str:
        key = self.depends_on(), context.autoescape
        if key not in self.texts:
            self.texts[key] = self.node.render(context)
        return self.texts[key]


def _once_for_each(depends_on: Callable[[], Hashable], tag: Tag) -> Tag:
    def parse(parser: Parser, token: Token) -> Node:
        node = tag(parser, token)
        return Constant(node, depends_on) if _LITERAL.fullmatch(token.contents) else node

    return parse


register.tag("translate", _once_for_each(get_language, i18n.do_translate))
register.tag("url", _once_for_each(get_script_prefix, defaulttags.url))
register.tag("static", _once_for_each(lambda: None, static.do_static))
register.tag("icon", _once_for_each(lambda: None, tags.register.tags["icon"]))
