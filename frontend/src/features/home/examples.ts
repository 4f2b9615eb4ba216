import type { Matrix } from "../../api/types";

export interface Example {
  question: string;
  detail: string;
  matrix: Matrix & { extension_sets: string[][] };
  /** The query string of the view that answers it. */
  view?: string;
}

export const EXAMPLES: Example[] = [
  {
    question: "What does Zkne buy on a Zigbee packet?",
    detail: "AES-128-CCM with and without the AES instructions.",
    matrix: { algorithms: ["aes-128-ccm"], payloads: ["zigbee"], extension_sets: [["zkne"]] },
  },
  {
    question: "AES-CCM or Ascon for an IPv6 sensor node?",
    detail: "Both tuned for speed, each with its own extension.",
    matrix: {
      algorithms: ["aes-128-ccm", "ascon-128", "ascon-aead128"],
      payloads: ["ipv6"],
      extension_sets: [["zkne"], ["xascon"]],
      implementations: ["fast"],
    },
  },
  {
    question: "Does the answer hold when the code runs from flash?",
    detail: "AES-CCM and Ascon in both styles, from 0 to 8 wait states.",
    matrix: {
      algorithms: ["aes-128-ccm", "ascon-aead128"],
      payloads: ["zigbee"],
      extension_sets: [["zkne"], ["xascon"]],
      implementations: ["compact", "fast"],
      memory_systems: [0, 1, 3, 5, 8].map((wait_states) => `flash/wait_states=${wait_states}`),
    },
    view: "chart=waits&axis=log",
  },
  {
    question: "Which extension helps which algorithm?",
    detail: "Hashes and AEADs against four single extensions.",
    matrix: {
      algorithms: [
        "sha-256",
        "sha-512",
        "sha3-256",
        "ascon-hash256",
        "aes-128-ccm",
        "ascon-aead128",
      ],
      payloads: ["zigbee"],
      extension_sets: [["zbkb"], ["zkne"], ["zknh"], ["xascon"]],
    },
    view: "chart=heatmap",
  },
  {
    question: "Where does plain SHA-256 overtake XAscon?",
    detail: "A sweep of message sizes, with the crossovers marked.",
    matrix: {
      algorithms: ["sha-256", "ascon-hash256"],
      payloads: [1, 8, 16, 32, 48, 64, 128, 256, 512, 1024],
      extension_sets: [["zknh"], ["xascon"]],
      implementations: ["fast"],
    },
    view: "chart=size&axis=log",
  },
  {
    question: "What fits in 2,000 extra gates?",
    detail: "The best ISE set for a mix of AES-CCM, SHA-256 and SHA-3.",
    matrix: {
      algorithms: ["aes-128-ccm", "sha-256", "sha3-256"],
      payloads: ["ipv6"],
      extension_sets: [["zbkb"], ["zkne"], ["zknh"], ["zbkb", "zkne"], ["zbkb", "zknh"]],
      implementations: ["fast"],
    },
    view: "chart=area&budget=2000",
  },
  {
    question: "How much memory does speed cost?",
    detail: "Compact and fast SHA-256, with each useful ISE set.",
    matrix: {
      algorithms: ["sha-256"],
      payloads: ["ipv6"],
      extension_sets: [["zbkb"], ["zknh"], ["zbkb", "zknh"]],
      implementations: ["compact", "fast"],
    },
    view: "chart=pareto",
  },
  {
    question: "What does ML-KEM cost, and what does XKyber save?",
    detail: "All three steps of ML-KEM-768, over three seeds.",
    matrix: {
      algorithms: ["ml-kem-768"],
      operations: ["keygen", "encaps", "decaps"],
      extension_sets: [["xkyber"], ["xkyber", "zbkb"]],
      implementations: ["fast"],
      seeds: [0, 1, 2],
    },
  },
  {
    question: "Which AES design earns its gates?",
    detail: "Zkne against its rivals V1, V2 and V5, large and small.",
    matrix: {
      algorithms: ["aes-128"],
      extension_sets: [
        ["zkne"],
        ...["xaesv1", "xaesv2", "xaesv5"].flatMap((design) => [[design], [`${design}-small`]]),
      ],
      implementations: ["fast"],
    },
    view: "chart=pareto&x=area",
  },
  {
    question: "GCM, CCM or ChaCha20, and do they leak?",
    detail: "Three AEADs on an IPv6 packet, each with a timing check.",
    matrix: {
      algorithms: ["aes-128-gcm", "aes-128-ccm", "chacha20-poly1305"],
      payloads: ["ipv6"],
      extension_sets: [["zbkb"], ["zbkb", "zbkc", "zkne"]],
      implementations: ["fast"],
      timing_check: true,
    },
  },
  {
    question: "Which signature makes the quickest secure boot?",
    detail: "ECDSA, ML-DSA and LMS each verify a boot image of 256 KiB, its hashing included.",
    matrix: {
      algorithms: ["ecdsa-p256", "ml-dsa-44", "hss-lms"],
      operations: ["verify"],
      payloads: [256 * 1024],
      extension_sets: [["zbkb"], ["zknh"]],
      implementations: ["fast"],
    },
  },
  {
    question: "Does a post-quantum handshake cost more than a classical one?",
    detail: "A client's key pair and shared secret, with X25519, P-256 and ML-KEM-768.",
    matrix: {
      algorithms: ["x25519", "ecdh-p256", "ml-kem-768"],
      operations: ["keygen", "agree", "decaps"],
      extension_sets: [["xkyber", "zbkb"]],
      implementations: ["fast"],
    },
  },
  {
    question: "How long does an ML-DSA signature take?",
    detail: "Signing tries until an attempt passes, so here are nine seeds.",
    matrix: {
      algorithms: ["ml-dsa-44"],
      operations: ["sign"],
      extension_sets: [["zbkb"]],
      implementations: ["fast"],
      seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8],
    },
    view: "chart=cycles",
  },
  {
    question: "Which post-quantum units earn their gates?",
    detail: "One ML-KEM decapsulation and one ML-DSA verification, against each set's area.",
    matrix: {
      algorithms: ["ml-kem-768", "ml-dsa-44"],
      operations: ["decaps", "verify"],
      extension_sets: [
        ...["zbkb", "xsha3", "xkyber", "xmldsa", "xkeccak"].map((unit) => [unit]),
        ["xkeccak", "xkyber"],
        ["xkeccak", "xmldsa"],
        ["xkeccak", "xkyber", "xmldsa"],
      ],
      implementations: ["fast"],
    },
    view: "chart=area",
  },
];
