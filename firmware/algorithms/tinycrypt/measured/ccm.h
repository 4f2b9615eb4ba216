/* As aead.h, but with the tag behind the ciphertext, where TinyCrypt has it. `size` is the
 * plaintext's. Both return 0 on success. */
#ifndef MEASURED_CCM_H
#define MEASURED_CCM_H

#include "aead.h"

int ccm_seal(const struct aead_parameters *p, uint8_t *sealed, const uint8_t *plain, size_t size);
int ccm_open(const struct aead_parameters *p, uint8_t *plain, const uint8_t *sealed, size_t size);

#endif
