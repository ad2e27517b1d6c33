"""Rate limits."""

from dataclasses import dataclass


@dataclass
class Bucket:
    """A token bucket: `burst` at once, and `rate` a second after that."""

    rate: float
    burst: float
    _spent: float = 0.0
    _updated_at: float = 0.0

    def take(self, now: float, amount: float = 1) -> bool:
        """Spends this many tokens if there are enough, and returns whether there were."""
        refilled = (now - self._updated_at) * self.rate
        self._spent = max(0.0, self._spent - refilled)
        self._updated_at = now
        if self._spent + amount > self.burst:
            return False
        self._spent += amount
        return True
