"""Rate limits."""

from dataclasses import dataclass


@dataclass
class Bucket:
    """A token bucket: `burst` at once, and `rate` a second after that."""

    rate: float
    burst: float
    _spent: float = 0.0
    _at: float = 0.0

    def take(self, now: float, amount: float = 1) -> bool:
        self._spent, self._at = max(0.0, self._spent - (now - self._at) * self.rate), now
        if self._spent + amount > self.burst:
            return False
        self._spent += amount
        return True
