"""Whole simulated games under fire, through real stores: outages, killed programs and failing disks."""
