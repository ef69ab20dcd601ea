#ifndef HANDS_OCR_READER_H
#define HANDS_OCR_READER_H

#include <string>
#include <tesseract/baseapi.h>
#include <unordered_map>

#include "ink.h"

struct Word {
	std::string text;
	// From 0 to 100.
	float confidence;
	Rect box;
	// What other readings of a number made of it, if they did not agree.
	std::vector<std::string> rivals = {};
};

// Tesseract with one language loaded. It remembers its readings, so only new ink costs time.
class Reader
{
  public:
	// False if the language is not installed.
	bool load(const std::string &language);
	std::vector<Word> read(const Ink &line);

	// Counts the lines that were not remembered.
	int lines_recognised = 0;

  private:
	std::vector<Word> recognise(const Ink &ink, double zoom, tesseract::PageSegMode mode);
	std::vector<Word> best_reading(const Ink &ink);
	std::vector<Word> read_anew(const Ink &line);
	std::vector<Word> part_numbers(const Ink &line, const std::vector<Word> &words);
	void confirm_numbers(const Ink &line, std::vector<Word> &words);

	tesseract::TessBaseAPI engine;
	std::unordered_map<std::string, std::vector<Word>> remembered;
	size_t remembered_bytes = 0;
};

#endif
