/* The layer ends up in other people's programs, which may well have an `aes_encrypt`, a `compress`
 * or a `memcpy` of their own. So each source here builds one of another folder, with a prefix on
 * its global names. This header comes before any other. */
#ifndef PRIVATE_NAMES_H
#define PRIVATE_NAMES_H

#define aes_encrypt tc_private_aes_encrypt
#define aes_decrypt tc_private_aes_decrypt
#define aes_expand_decrypt_key tc_private_aes_expand_decrypt_key
#define stream_encrypt tc_private_ctr_encrypt
#define stream_decrypt tc_private_ctr_decrypt
#define aead_encrypt tc_private_ccm_encrypt
#define aead_decrypt tc_private_ccm_decrypt
#define compress tc_private_sha256_compress
#define hash tc_private_sha256
#define memcpy tc_private_memcpy
#define memset tc_private_memset

/* A mode expands its `key` into its own frame. Here the key is a finished schedule, to copy. */
#ifdef KEY_IS_SCHEDULE
#define aes_expand_key tc_private_copy_schedule
#else
#define aes_expand_key tc_private_aes_expand_key
#endif

/* One program may have both directions, and their tables differ. */
#if defined(AES_INVERSE) && AES_INVERSE
#define aes_tables tc_private_aes_inverse_tables
#define aes_sbox tc_private_aes_inverse_key_sbox
#else
#define aes_tables tc_private_aes_tables
#define aes_sbox tc_private_aes_sbox
#endif

#endif
