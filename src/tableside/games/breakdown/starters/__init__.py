"""Games that are ready to play."""

from . import night_shift, quiet_district

STARTERS = (night_shift.STARTER, quiet_district.STARTER)
