/* One byte's share of an AES round: Zkne has an instruction for each form. */
#ifndef AES_STEP_H
#define AES_STEP_H

#include "zkne.h"

#define aes_sub aes32esi
#define aes_sub_mix aes32esmi

#endif
