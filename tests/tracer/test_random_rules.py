"""Native against the fallback, on rules that nobody would write."""

from collections import Counter

import pytest
import random_rules
from hypothesis import settings


@pytest.mark.parametrize("first", range(0, 4_000_000, 1_000_000))
def test_random_rules(first):
    count = settings().max_examples // 2
    fates = Counter(map(random_rules.check, range(first, first + count)))
    assert fates["traced"] > count / 3
