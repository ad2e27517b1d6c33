"""What has been said at a shared table."""

from collections import deque

from rules.messages import msg
from tui.core.bucket import Bucket
from tui.core.refusal import Refused
from tui.core.text import clean
from tui.tables.config import Seat
from tui.tables.view import CHAT_LENGTH, ChatLine

_LINES_KEPT = 100


def chat_allowance() -> Bucket:
    return Bucket(rate=0.5, burst=5)


class Chat:
    def __init__(self) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=_LINES_KEPT)

    def add(self, speaker: Seat, text: str, *, allowance: Bucket, now: float) -> None:
        if len(text.strip()) > CHAT_LENGTH:
            raise Refused(msg("a chat line has at most {limit} characters", limit=CHAT_LENGTH))
        text = clean(text).strip()
        if not text:
            return
        if not allowance.take(now):
            raise Refused(msg("that is too much chat at once: wait a moment"))
        self.lines.append(ChatLine(text, speaker))

    def forget(self, player_id: str) -> None:
        self.lines = deque((line for line in self.lines if line.speaker.player_id != player_id), maxlen=_LINES_KEPT)
