/* F, PRF, H and T of the SHAKE sets (FIPS 205, section 11.1), on XKeccak. */
#include "byte_swap.h"
#include "slh_hashes.h"
#include "sponge.h"
#include "unaligned.h"

#define EACH_WORD(i, count) _Pragma("GCC unroll 8") for (size_t i = 0; i < (count); i++)

/* The address's words but the second, which is zero, since a tree's number has only 64 bits. */
enum { LAYER, TREE_HIGH, TREE_LOW, TYPE, KEY_PAIR, CHAIN, STEP, FIELDS };
_Static_assert(sizeof((struct node_hash *)0)->address == 4 * FIELDS, "It holds the fields");
_Static_assert(XMSS_HEIGHT <= 16 && FORS_TREES << FORS_HEIGHT <= 1 << 16, "Two bytes hold each");

ALWAYS_INLINE uint32_t big_endian16(uint32_t x) {
    return HAS_ROTATIONS ? swap_bytes32(x) : x << 24 | x >> 8 << 16;
}

ALWAYS_INLINE void encode(uint32_t fields[FIELDS], const struct address *address) {
    fields[LAYER] = address->layer << 24;
    fields[TREE_HIGH] = swap_bytes32((uint32_t)(address->tree >> 32));
    fields[TREE_LOW] = swap_bytes32((uint32_t)address->tree);
    fields[TYPE] = address->type << 24;
    fields[KEY_PAIR] = big_endian16(address->key_pair);
    fields[CHAIN] = address->chain << 24;
    fields[STEP] = big_endian16(address->step);
}

ALWAYS_INLINE void absorb_head(const struct public_seed *seed, const uint32_t fields[FIELDS]) {
    keccak_init(XKECCAK_MODE(SHAKE256_RATE, 0));
    EACH_WORD(i, NODE_WORDS) keccak_absorb(seed->words[i]);
    EACH_WORD(i, FIELDS) {
        if (i == TREE_HIGH) keccak_absorb(0);
        keccak_absorb(fields[i]);
    }
}

ALWAYS_INLINE void squeeze_node(struct node *node) {
    keccak_absorb(SHAKE_SUFFIX);
    keccak_pad(SHAKE256_RATE);
    EACH_WORD(i, NODE_WORDS) node->words[i] = keccak_squeeze();
}

static void load_words(uint32_t words[NODE_WORDS], const uint8_t *bytes) {
    EACH_WORD(i, NODE_WORDS) words[i] = load_any_word(bytes + 4 * i);
}

void node_load(struct node *node, const uint8_t *bytes) { load_words(node->words, bytes); }

void node_store(uint8_t *bytes, const struct node *node) {
    EACH_WORD(i, NODE_WORDS) store_any_word(bytes + 4 * i, node->words[i]);
}

void slh_set_seed(struct public_seed *seed, const uint8_t *pk_seed) {
    load_words(seed->words, pk_seed);
}

void slh_chain(struct node *node, const struct public_seed *seed, const struct address *address,
               unsigned steps) {
    uint32_t fields[FIELDS];
    encode(fields, address);
    struct node value;
    EACH_WORD(i, NODE_WORDS) value.words[i] = node->words[i];
    /* A chain of more than one step is of WOTS+, whose step never carries out of its last byte. */
    const uint32_t end = fields[STEP] + (steps << 24);
    do {
        absorb_head(seed, fields);
        EACH_WORD(i, NODE_WORDS) keccak_absorb(value.words[i]);
        squeeze_node(&value);
    } while ((fields[STEP] += 1 << 24) != end);
    EACH_WORD(i, NODE_WORDS) node->words[i] = value.words[i];
}

void slh_begin(struct node_hash *hash, const struct public_seed *seed,
               const struct address *address) {
    hash->end = hash->nodes;
    hash->seed = seed;
    encode(hash->address, address);
}

void slh_append(struct node_hash *hash, const struct node *node) {
    uint32_t *const to = hash->end;
    hash->end = to + NODE_WORDS;
    EACH_WORD(i, NODE_WORDS) to[i] = node->words[i];
}

void slh_finish(struct node_hash *hash, struct node *result) {
    absorb_head(hash->seed, hash->address);
    const uint32_t *node = hash->nodes;
    do {
        EACH_WORD(i, NODE_WORDS) keccak_absorb(node[i]);
    } while ((node += NODE_WORDS) != hash->end);
    squeeze_node(result);
}
