#define MBEDTLS_SHA256_C
#define MBEDTLS_AES_C
#define MBEDTLS_CCM_C
#define MBEDTLS_CIPHER_C
/* Or the first call would also work the tables out. */
#define MBEDTLS_AES_ROM_TABLES
