"""A server's own certificate. Nobody signs it: a join code names it by its fingerprint."""

import ssl
from datetime import UTC, datetime
from hashlib import sha256
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


class Identity(NamedTuple):
    """Both as PEM."""

    certificate: bytes
    key: bytes

    @property
    def fingerprint(self) -> bytes:
        return sha256(ssl.PEM_cert_to_DER_cert(self.certificate.decode())).digest()

    def check(self) -> None:
        try:
            key = serialization.load_pem_private_key(self.key, None)
            if x509.load_pem_x509_certificate(self.certificate).public_key() == key.public_key():
                return
        except (ValueError, TypeError):
            pass
        raise ValueError("its certificate is damaged")

    @staticmethod
    def new() -> "Identity":
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Spellforge")])
        certificate = x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=datetime(2020, 1, 1, tzinfo=UTC),
            not_valid_after=datetime(2120, 1, 1, tzinfo=UTC),
        ).sign(key, hashes.SHA256())
        pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
        return Identity(
            certificate.public_bytes(pem), key.private_bytes(pem, form, serialization.NoEncryption())
        )
