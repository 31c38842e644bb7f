from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator

from accounts.models import Player
from sessions_log.models import Chop, Deletion, Movement, Session, Stake, Ticket


@dataclass(frozen=True)
class DeletionSummary:
    deletion: Deletion
    count: int
    examples: list[Any]


def deleted_by(deletion: Deletion) -> DeletionSummary:
    kinds: list[Any] = [
        Session.with_deleted.filter(deleted=deletion),
        Movement.with_deleted.filter(deleted=deletion, chop=None),
        Chop.with_deleted.filter(deleted=deletion),
        Ticket.with_deleted.filter(deleted=deletion, won_in=None),
    ]
    examples = [row for rows in kinds for row in rows[:3]][:3]
    return DeletionSummary(deletion, sum(rows.count() for rows in kinds), examples)


def deletions_of(owner: Player, number: str | None) -> "Page[Any]":
    page: Page[Any] = Paginator(Deletion.objects.filter(owner=owner).order_by("-id"), 15).get_page(
        number
    )
    page.object_list = [deleted_by(deletion) for deletion in page.object_list]
    return page


def settled_with(deletion: Deletion) -> list[str]:
    """The names of the backers who had paid, or been paid, for the deleted sessions."""
    stakes = Stake.objects.filter(session__deleted=deletion).exclude(handed_over=0)
    return sorted(set(stakes.values_list("backer", flat=True)))
