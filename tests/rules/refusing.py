from contextlib import contextmanager

import pytest

from rules.refusal import Refusal
from rules.text.messages import Message


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code
    assert isinstance(caught.value.message, Message)
