"""The log's tables. Money is whole cents. Write through `services`, which fills derived columns."""

from sessions_log.models.goals import Goals
from sessions_log.models.imports import ImportBatch, SiteRecord, Upload, UploadContent
from sessions_log.models.movement import Movement
from sessions_log.models.owned import Deletion, Owned
from sessions_log.models.receipt import Receipt
from sessions_log.models.row import Category, Row
from sessions_log.models.session import FORMAT_LABELS, Session
from sessions_log.models.session_parts import Period, Rebuy, Stake, Tag, Tagging
from sessions_log.models.stable import BackerLink, Chop, Stable
from sessions_log.models.ticket import Ticket
from sessions_log.models.wallet import EcbDay, Rated, RateState, Wallet

__all__ = [
    "FORMAT_LABELS",
    "BackerLink",
    "Category",
    "Chop",
    "Deletion",
    "EcbDay",
    "Goals",
    "ImportBatch",
    "Movement",
    "Owned",
    "Period",
    "RateState",
    "Rated",
    "Rebuy",
    "Receipt",
    "Row",
    "Session",
    "SiteRecord",
    "Stable",
    "Stake",
    "Tag",
    "Tagging",
    "Ticket",
    "Upload",
    "UploadContent",
    "Wallet",
]
