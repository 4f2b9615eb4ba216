// The steps of an AES round (FIPS 197) on a column, whose row 0 is the least significant byte.
package ise_aes_pkg;
  typedef logic [3:0][7:0] column_t;

  // Multiplication by x in GF(2^8), section 4.2.
  function automatic logic [7:0] xtime(logic [7:0] b);
    return {b[6:0], 1'b0} ^ (b[7] ? 8'h1b : 8'h00);
  endfunction

  // The column with `row` moved to row 0.
  function automatic column_t from_row(column_t c, int unsigned row);
    return c >> 8 * row | c << 32 - 8 * row;
  endfunction

  // Row 0 of MixColumns, equation 5.8.
  function automatic logic [7:0] mix_byte(column_t c);
    return xtime(c[0] ^ c[1]) ^ (c[1] ^ (c[2] ^ c[3]));
  endfunction

  // MixColumns of this is InvMixColumns of c, because modulo y^4 + 1,
  // {0b}y^3 + {0d}y^2 + {09}y + {0e} = ({03}y^3 + y^2 + y + {02}) ({04}y^2 + {05}).
  // Without `inverse`, it is c.
  function automatic column_t before_mix(logic inverse, column_t c);
    logic [1:0][7:0] term;
    for (int i = 0; i < 2; i++) term[i] = xtime(xtime({8{inverse}} & (c[i] ^ c[i+2])));
    return c ^ {2{term}};
  endfunction

  // SubBytes or InvSubBytes of a byte, or zero if neither is selected. `decrypt` is a constant.
  // Without it, the smaller forward circuit serves, and the selects are ignored.
  function automatic logic [7:0] sub_byte(bit decrypt, logic forward, logic inverse, logic [7:0] b);
    if (decrypt) return ise_sbox_pkg::substitute({forward, inverse, 1'b0}, b);
    return ise_zkne_pkg::sbox(b);
  endfunction
endpackage
