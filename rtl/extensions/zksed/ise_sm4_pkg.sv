// SM4's linear transformations, on a word whose first byte is s and whose others are zero.
package ise_sm4_pkg;
  function automatic logic [31:0] rotate_left(logic [31:0] w, int unsigned n);
    return w << n | w >> 32 - n;
  endfunction

  // L for a round, L' for the key schedule, or zero for neither. SM4's words are big-endian and
  // Zksed takes them as a little-endian load leaves them, so the result's bytes are reversed.
  function automatic logic [31:0] linear(logic [7:0] s, logic round, logic key);
    logic [31:0] b, k, w;
    b = {{8{round}} & s, 24'b0};
    k = {{8{key}} & s, 24'b0};
    w = b ^ rotate_left(b, 2) ^ rotate_left(b, 10) ^ rotate_left(b, 18) ^ rotate_left(b, 24)
      | k ^ rotate_left(k, 13) ^ rotate_left(k, 23);
    return {w[7:0], w[15:8], w[23:16], w[31:24]};
  endfunction
endpackage
