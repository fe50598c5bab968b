"""Runs of RPNI, EDSM and L* as scenes."""
