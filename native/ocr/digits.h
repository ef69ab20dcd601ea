#ifndef HANDS_OCR_DIGITS_H
#define HANDS_OCR_DIGITS_H

#include <string>

#include "ink.h"

// The digits of a word, with its sign and what stands between them. Empty if it has none.
std::string number_in(const std::string &text);

// Whether the word has as many glyphs as the text has characters.
bool has_glyphs_for(const Ink &word, const std::string &text);

// The word as the outlines of its glyphs would have it, for the digits and signs that Tesseract mistakes for
// each other at every size. It is unchanged if its glyphs cannot be told apart.
std::string read_outlines(const Ink &word, const std::string &text);

#endif
