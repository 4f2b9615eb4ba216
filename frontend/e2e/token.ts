/** Of the two servers that the tests of access use. */
export const TOKEN = "only-for-the-browser-tests";
