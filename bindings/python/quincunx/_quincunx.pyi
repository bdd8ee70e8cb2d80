from ._schemes import *  # noqa: F403
from ._toolkit import *  # noqa: F403
