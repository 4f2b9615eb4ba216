// The AES S-box (FIPS 197, section 5.1.1) as a small circuit over the tower GF(2^8) / GF(2^4).
//
// The norm N = x^17 lies in the subfield GF(2^4), and 1/x = x^16 / N. So one inversion and three
// products in the subfield suffice, and all else is linear over GF(2). The tower follows Canright
// (2005); ORs in the norm and merged linear layers follow Maximov and Ekdahl (2019).
//
// Derivation, in the field of FIPS 197. g = {03}^17 generates the subfield, tr is the subfield's
// trace to GF(2), and T(z) = z + z^16.
// - x has the coordinates U = T({2e} x) and V = T({5c} x).
// - A subfield element Z is spread over nine bits tr(g^k Z), for k = 0, 5, 10, 1, 6, 11, 3, 8, 13.
//   These are the operands of two levels of Karatsuba's method: every bit of a product is a sum
//   of the nine ANDs of its factors' bits.
// - The sums below solve the resulting linear systems over all 256 inputs. The two constants and
//   the exponents came from a search for few and shallow XORs, with XORs shared by Boyar and
//   Peralta's distance heuristic.
package ise_zkne_pkg;
  // 1/N, spread, from U and V, spread.
  function automatic logic [8:0] inverse_norm(logic [8:0] u, logic [8:0] v);
    logic [8:0] d;
    logic [3:0] n;
    logic [9:0] m;  // partial sums of n

    // N is a multiple of U V plus terms linear in x, which the ORs supply: a | b = ab + a + b.
    // n is tr(g^k N) for k = 4, 9, 10, 0.
    m[0] = (u[2] & v[2]) ^ (u[8] | v[8]);  m[1] = (u[8] & v[8]) ^ (u[3] | v[3]);
    m[2] = v[8] ^ (u[0] & v[0]);           m[3] = m[0] ^ m[2];
    n[0] = (u[6] | v[6]) ^ m[3];           m[4] = (u[1] & v[1]) ^ m[0];
    m[5] = v[7] ^ (u[7] | v[7]);           n[1] = m[4] ^ m[5];
    m[6] = v[3] ^ (u[4] | v[4]);           m[7] = (u[5] & v[5]) ^ (u[7] & v[7]);
    m[8] = u[5] ^ m[1];                    n[3] = m[7] ^ m[8];
    m[9] = m[1] ^ m[6];                    n[2] = (u[6] & v[6]) ^ m[9];

    // d is 1/N, spread, or zero if N is. Four bits are minimal sums of products; the rest follow.
    d[1] = ~n[1] & n[3] | ~n[2] & n[3] | n[0] & n[2] & ~n[3];
    d[2] = ~n[0] & n[2] | n[0] & ~n[1] & n[3] | ~n[0] & n[1] & n[3] | n[2] & n[3];
    d[3] = n[0] & n[1] | n[0] & ~n[2] | n[1] & n[2] & ~n[3] | n[1] & ~n[2] & n[3];
    d[5] = ~n[0] & n[1] | n[0] & ~n[1] & n[2] | n[1] & ~n[3];
    d[0] = d[1] ^ d[2];  d[4] = d[3] ^ d[5];  d[6] = d[1] ^ d[5];
    d[7] = d[2] ^ d[3];  d[8] = d[0] ^ d[4];
    return d;
  endfunction

  function automatic logic [7:0] sbox(logic [7:0] x);
    logic [ 8:0] u, v, d, p, q;
    logic [ 7:0] s;
    logic [22:0] b;  // partial sums of s

    // u and v are U and V, spread.
    u[2] = x[2];         v[2] = x[1];         u[4] = x[3] ^ x[4];
    v[8] = x[5] ^ x[7];  u[5] = x[6] ^ v[8];  u[3] = u[4] ^ u[5];
    u[7] = x[2] ^ u[3];  u[8] = x[0] ^ x[6];  v[4] = x[2] ^ x[3];
    v[3] = x[7] ^ u[7];  u[0] = u[4] ^ u[8];  v[0] = v[8] ^ v[4];
    v[7] = x[1] ^ v[3];  u[1] = x[2] ^ u[0];  u[6] = u[5] ^ u[1];
    v[1] = x[1] ^ v[0];  v[6] = v[8] ^ v[7];  v[5] = v[4] ^ v[3];

    // 1/x is linear in U/N and V/N. These sums include the matrix of the affine transformation.
    d = inverse_norm(u, v);
    p = u & d;
    q = v & d;
    b[0] = p[7] ^ q[2];     b[1] = p[2] ^ p[5];     b[2] = q[1] ^ q[5];
    b[3] = p[3] ^ b[1];     s[5] = p[1] ^ b[3];     b[4] = q[3] ^ b[0];
    b[5] = p[0] ^ p[6];     b[6] = q[0] ^ q[6];     b[7] = q[0] ^ q[4];
    s[6] = b[2] ^ b[7];     b[8] = b[2] ^ b[5];     b[9] = b[3] ^ b[4];
    s[0] = b[8] ^ b[9];     b[10] = q[2] ^ q[8];    b[11] = b[6] ^ b[10];
    s[3] = s[0] ^ b[11];    b[12] = p[0] ^ p[4];    b[13] = q[5] ^ q[7];
    b[14] = p[8] ^ b[4];    b[15] = p[1] ^ b[7];    b[16] = p[5] ^ b[12];
    b[17] = p[2] ^ b[14];   s[1] = b[15] ^ b[17];   b[18] = b[6] ^ b[13];
    b[19] = p[1] ^ b[11];   s[7] = b[16] ^ b[19];   b[20] = b[16] ^ b[18];
    s[2] = b[17] ^ b[20];   b[21] = p[7] ^ b[18];   b[22] = b[8] ^ b[19];
    s[4] = b[21] ^ b[22];
    return s ^ 8'h63;
  endfunction
endpackage
