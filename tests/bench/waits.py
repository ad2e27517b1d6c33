from statistics import median


class Waits(list):
    """In seconds, shortest first."""

    @property
    def p99(self):
        return self[int(len(self) * 0.99)]

    def __str__(self):
        return f"p50 {median(self) * 1000:.1f} ms, p99 {self.p99 * 1000:.1f} ms ({len(self):,})"
