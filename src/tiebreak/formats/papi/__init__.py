"""The files of Papi, the French federation's program."""

from tiebreak.formats.papi.reader import read_papi

__all__ = ["read_papi"]
