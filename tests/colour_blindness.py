"""Simulates colour blindness, with the matrices of Machado, Oliveira and Fernandes (2009) for severity 1."""

import numpy as np

MATRICES = {
    "normal": np.eye(3),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
_TO_XYZ = np.array(((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505)))


def seen(colours, sight):
    """Takes sRGB from 0 to 255, and returns linear light from 0 to 1."""
    shares = np.asarray(colours) / 255
    light = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return np.clip(light @ np.transpose(MATRICES[sight]), 0, 1)


def contrast(colour, backgrounds, sight):
    """Returns the WCAG contrast of a light colour on each background."""
    return (seen(colour, sight) @ _TO_XYZ[1] + 0.05) / (seen(backgrounds, sight) @ _TO_XYZ[1] + 0.05)


def difference(colour, others, sight):
    """Returns the distance in CIELAB (ΔE 1976) to each of the others."""
    return np.linalg.norm(_lab(seen(colour, sight)) - _lab(seen(others, sight)), axis=-1)


def _lab(light):
    xyz = light @ _TO_XYZ.T / _TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return np.stack((116 * y - 16, 500 * (x - y), 200 * (y - z)), axis=-1)
