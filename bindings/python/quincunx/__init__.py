"""Fast, constant-time lattice cryptography.

The schemes follow pyca/cryptography's names, and the toolkit follows numpy's habits.
"""

from ._quincunx import *  # noqa: F403
