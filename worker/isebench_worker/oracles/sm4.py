"""SM4, from the `cryptography` package."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package


def _encrypt(inputs: Inputs, sizes: Sizes) -> Outputs:
    cipher = Cipher(algorithms.SM4(inputs["key"]), modes.ECB())
    return {"ciphertext": cipher.encryptor().update(inputs["message"])}


def _decrypt(inputs: Inputs, sizes: Sizes) -> Outputs:
    cipher = Cipher(algorithms.SM4(inputs["key"]), modes.ECB())
    return {"plaintext": cipher.decryptor().update(inputs["ciphertext"])}


BLOCK = Oracle(
    from_package("cryptography", "SM4"),
    dict.fromkeys(("encrypt", "expand-key", "expand-key+encrypt"), _encrypt)
    | dict.fromkeys(("decrypt", "expand-decrypt-key"), _decrypt),
)
