"""The files of Papi, the French federation's program."""
