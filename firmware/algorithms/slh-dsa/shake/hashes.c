/* F, PRF, H and T of the SHAKE sets (FIPS 205, section 11.1), all SHAKE256. A node is two lanes
 * in the permutation's own bit order, so it is converted only on its way from or to a signature. */
#include "byte_swap.h"
#include "slh_hashes.h"
#include "unrolled.h"

/* PK.seed and the address come first. The last of their lanes has the chain and the step. */
enum { HEAD_WORDS = 12, STEP_LANE = 5 };

ALWAYS_INLINE void set_lane(uint32_t *words, size_t index, uint64_t lane) {
    const uint64_t halves = keccak_interleave(lane);
    words[2 * index] = (uint32_t)halves;
    words[2 * index + 1] = (uint32_t)(halves >> 32);
}

/* A lane of two big-endian words. */
static void set_fields(uint32_t *words, size_t index, uint32_t first, uint32_t second) {
    set_lane(words, index, (uint64_t)swap_bytes32(second) << 32 | swap_bytes32(first));
}

static void load_two_lanes(uint32_t *words, const uint8_t *bytes) {
    for (size_t i = 0; i < 2; i++, bytes += 8)
        set_lane(words, i, (uint64_t)load32_le(bytes + 4) << 32 | load32_le(bytes));
}

void node_load(struct node *node, const uint8_t *bytes) { load_two_lanes(node->words, bytes); }

void node_store(uint8_t *bytes, const struct node *node) {
    for (size_t i = 0; i < 2; i++) {
        uint64_t lane = keccak_get_lane(node->words, i);
        for (size_t j = 0; j < 8; j++, lane >>= 8) *bytes++ = (uint8_t)lane;
    }
}

void slh_set_seed(struct public_seed *seed, const uint8_t *pk_seed) {
    load_two_lanes(seed->words, pk_seed);
}

ALWAYS_INLINE void copy_words(uint32_t *to, const uint32_t *from, size_t count) {
    UNROLLED_FOR_SPEED
    for (size_t i = 0; i < count; i++) to[i] = from[i];
}

ALWAYS_INLINE void clear_from(uint32_t *state, size_t first) {
    UNROLLED_FOR_SPEED
    for (size_t i = first; i < KECCAK_WORDS; i += 2) state[i] = state[i + 1] = 0;
}

/* All of the head but the step's lane. The tree's address has 12 bytes, of which 4 are zero. */
static void set_head(uint32_t *words, const struct public_seed *seed,
                     const struct address *address) {
    copy_words(words, seed->words, NODE_WORDS);
    set_fields(words, 2, address->layer, 0);
    set_fields(words, 3, (uint32_t)(address->tree >> 32), (uint32_t)address->tree);
    set_fields(words, 4, address->type, address->key_pair);
}

void slh_chain(struct node *node, const struct public_seed *seed, const struct address *address,
               unsigned steps) {
    enum { SUFFIX_LANE = (HEAD_WORDS + NODE_WORDS) / 2 };
    uint32_t head[2 * STEP_LANE], state[KECCAK_WORDS];
    set_head(head, seed, address);
    const uint32_t *latest = node->words;
    for (uint32_t step = address->step; steps != 0; steps--, step++, latest = state) {
        copy_words(state + HEAD_WORDS, latest, NODE_WORDS);
        copy_words(state, head, 2 * STEP_LANE);
        set_fields(state, STEP_LANE, address->chain, step);
        set_lane(state, SUFFIX_LANE, SHAKE_SUFFIX);
        clear_from(state, 2 * SUFFIX_LANE + 2);
        /* The padding ends in the block's last bit, which tops a word in either bit order. */
        state[SHAKE256_RATE / 4 - 1] = 0x80000000;
        keccak_permute(state);
    }
    copy_words(node->words, latest, NODE_WORDS);
}

void slh_begin(struct node_hash *hash, const struct public_seed *seed,
               const struct address *address) {
    struct sponge *const sponge = &hash->sponge;
    set_head(sponge->state, seed, address);
    set_fields(sponge->state, STEP_LANE, address->height, address->index);
    clear_from(sponge->state, HEAD_WORDS);
    sponge->rate = SHAKE256_RATE;
    sponge->position = 4 * HEAD_WORDS;
}

/* A block has 17 lanes, so it can end in the middle of a node. */
void slh_append(struct node_hash *hash, const struct node *node) {
    struct sponge *const sponge = &hash->sponge;
    for (size_t i = 0; i < NODE_WORDS; i += 2) {
        uint32_t *const lane = sponge->state + sponge->position / 4;
        lane[0] ^= node->words[i];
        lane[1] ^= node->words[i + 1];
        if ((sponge->position += 8) == SHAKE256_RATE) sponge_fill_block(sponge);
    }
}

void slh_finish(struct node_hash *hash, struct node *result) {
    sponge_finish(&hash->sponge, SHAKE_SUFFIX);
    keccak_permute(hash->sponge.state);
    copy_words(result->words, hash->sponge.state, NODE_WORDS);
}
