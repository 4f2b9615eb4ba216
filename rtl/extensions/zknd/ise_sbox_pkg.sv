// The AES S-box, its inverse and SM4's S-box, around one inversion: that of ise_zkne_pkg, whose
// comment defines g, tr, U, V and N.
//
// Each S-box is post(1 / pre(x)) for affine maps pre and post. In those, a product with a constant
// is modulo x^8 + 1.
//
//   S-box         pre(x)             post(z)           modulus   root   c
//   AES           x                  {1f} z + {63}     {11b}     {e4}   {01}
//   inverse AES   {4a} (x + {63})    z                 {11b}     {02}   {fe}
//   SM4           {cb} (x + {75})    {cb} z + {d3}     {1f5}     {8e}   {35}
//
// SM4's standard gives only a table, which this form reproduces. Mapping {02} to a root of the
// modulus carries each field into that of FIPS 197, where 1/z = c / (c z) for any c but zero.
// - An `into` function is the linear part of pre, that mapping and the product with c. It gives
//   {V, U} as tr(g^k Z) for k = 5, 10, 1, 11, from bit 0.
// - A `from` function takes {V/N, U/N} as tr(g^k Z) for k = 1, 3, 4, 11 to 1 / (c z), multiplies by
//   c, maps back and applies the linear part of post.
// The root and c are those with the fewest XORs, at a depth of at most 3, among the 60 sparsest of
// the 2,040 choices. XORs are shared by Boyar and Peralta's distance heuristic.
package ise_sbox_pkg;
  // At most one is set.
  typedef struct packed {logic aes, inverse, sm4;} sbox_select_t;

  function automatic logic [7:0] into_aes(logic [7:0] x);
    logic [7:0] y;
    logic [3:0] t;
    t[0] = x[4] ^ x[7];  y[0] = x[0] ^ t[0];  y[5] = x[6] ^ t[0];  t[1] = x[2] ^ x[3];
    y[6] = x[1] ^ t[1];  y[1] = x[7] ^ y[6];  y[7] = y[5] ^ t[1];  t[2] = x[1] ^ x[5];
    y[2] = x[4] ^ t[2];  y[4] = x[7] ^ t[2];  t[3] = x[2] ^ t[2];  y[3] = y[5] ^ t[3];
    return y;
  endfunction

  function automatic logic [7:0] from_aes(logic [7:0] x);
    logic [7:0] y;
    logic [3:0] t;
    y[0] = x[2];         y[6] = x[6];         y[3] = x[2] ^ x[5];  t[0] = x[4] ^ x[5];
    y[2] = x[1] ^ t[0];  y[7] = x[3] ^ t[0];  t[1] = x[1] ^ x[7];  y[1] = x[3] ^ t[1];
    t[2] = x[4] ^ x[7];  y[5] = x[0] ^ t[2];  t[3] = x[0] ^ x[6];  y[4] = y[3] ^ t[3];
    return y;
  endfunction

  function automatic logic [7:0] into_inverse(logic [7:0] x);
    logic [7:0] y;
    logic [2:0] t;
    y[1] = x[2];         y[3] = x[1];         y[2] = x[0] ^ x[5];  y[5] = x[4] ^ x[6];
    y[6] = x[4] ^ x[7];  t[0] = x[0] ^ x[1];  y[7] = y[5] ^ t[0];  t[1] = x[1] ^ x[4];
    y[0] = x[5] ^ t[1];  t[2] = x[3] ^ x[6];  y[4] = t[0] ^ t[2];
    return y;
  endfunction

  function automatic logic [7:0] from_inverse(logic [7:0] x);
    logic [7:0] y;
    logic [4:0] t;
    y[0] = x[5];         y[7] = x[2] ^ x[3];  t[0] = x[2] ^ x[6];  y[4] = x[4] ^ t[0];
    y[5] = x[0] ^ y[4];  t[1] = x[0] ^ x[7];  y[6] = t[0] ^ t[1];  t[2] = x[1] ^ x[6];
    y[3] = x[3] ^ t[2];  t[3] = x[5] ^ y[7];  y[2] = t[1] ^ t[3];  t[4] = x[4] ^ x[7];
    y[1] = t[2] ^ t[4];
    return y;
  endfunction

  function automatic logic [7:0] into_sm4(logic [7:0] x);
    logic [7:0] y;
    logic [2:0] t;
    y[2] = x[1];         y[4] = x[4];         y[3] = x[2] ^ x[6];  t[0] = x[4] ^ x[5];
    y[5] = x[6] ^ t[0];  y[1] = x[7] ^ t[0];  y[7] = x[0] ^ y[1];  t[1] = x[0] ^ x[5];
    y[0] = x[3] ^ t[1];  t[2] = x[1] ^ x[3];  y[6] = y[1] ^ t[2];
    return y;
  endfunction

  function automatic logic [7:0] from_sm4(logic [7:0] x);
    logic [7:0] y;
    logic [4:0] t;
    y[7] = x[3];         y[4] = x[2] ^ x[7];  y[1] = x[3] ^ x[7];  t[0] = x[0] ^ x[2];
    y[3] = x[3] ^ t[0];  y[6] = x[6] ^ t[0];  t[1] = x[0] ^ x[5];  t[2] = x[4] ^ t[1];
    y[0] = x[2] ^ t[2];  t[3] = y[1] ^ t[1];  y[5] = y[6] ^ t[3];  t[4] = x[1] ^ x[4];
    y[2] = t[3] ^ t[4];
    return y;
  endfunction

  // All nine bits of a subfield element. They follow from four, since 1 + g^5 + g^10 = 0 and
  // 1 + g^6 + g^13 = 0.
  function automatic logic [8:0] spread(logic [3:0] z);
    logic [8:0] s;
    {s[5], s[3:1]} = z;
    s[0] = s[1] ^ s[2];  s[4] = s[3] ^ s[5];  s[6] = s[1] ^ s[5];
    s[7] = s[2] ^ s[3];  s[8] = s[0] ^ s[4];
    return s;
  endfunction

  // A product in the subfield, from the ANDs of its factors' nine bits.
  function automatic logic [3:0] gather(logic [8:0] p);
    logic [1:0] t;
    t = {p[3] ^ p[5], p[0] ^ p[1]};
    return {t[1] ^ (p[1] ^ p[2]), t[1] ^ (p[7] ^ p[8]), t[0] ^ (p[6] ^ p[7]), t[0] ^ (p[4] ^ p[5])};
  endfunction

  // The selected S-box of x, or zero. A select that is tied low costs no logic.
  function automatic logic [7:0] substitute(sbox_select_t select, logic [7:0] x);
    logic [8:0] u, v, d;
    logic [7:0] z;
    z = {8{select.aes}} & into_aes(x)
      | {8{select.inverse}} & into_inverse(x ^ 8'h63)
      | {8{select.sm4}} & into_sm4(x ^ 8'h75);
    u = spread(z[3:0]);
    v = spread(z[7:4]);
    d = ise_zkne_pkg::inverse_norm(u, v);
    z = {gather(v & d), gather(u & d)};
    return {8{select.aes}} & (from_aes(z) ^ 8'h63)
         | {8{select.inverse}} & from_inverse(z)
         | {8{select.sm4}} & (from_sm4(z) ^ 8'hd3);
  endfunction
endpackage
