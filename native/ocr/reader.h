#ifndef HANDS_OCR_READER_H
#define HANDS_OCR_READER_H

#include <atomic>
#include <mutex>
#include <optional>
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
	// It has a number, and has been read only once.
	bool is_unconfirmed = false;
};

// The readings in one language, by their ink, so that only new ink costs time. The readers of all threads
// share it.
class Memory
{
  public:
	std::optional<std::vector<Word>> find(const std::string &key);
	void keep(const std::string &key, const std::vector<Word> &words);

	// Counts the lines that were new.
	std::atomic<int> lines_recognised = 0;

  private:
	std::mutex mutex;
	std::unordered_map<std::string, std::vector<Word>> readings;
	size_t bytes = 0;
};

// Tesseract with one language, for one thread.
class Reader
{
  public:
	Reader(Memory &own_memory, std::string own_language)
	    : memory(own_memory), language(std::move(own_language))
	{
	}
	// False if the language is not installed. A reader that meets a new line calls this itself.
	bool load();
	std::vector<Word> read(const Ink &line);

	bool confirms_numbers = true;

  private:
	std::vector<Word> recognise(const Ink &ink, double zoom, tesseract::PageSegMode mode);
	std::vector<Word> best_reading(const Ink &ink);
	std::vector<Word> read_anew(const Ink &line);
	std::vector<Word> part_numbers(const Ink &line, const std::vector<Word> &words);
	void confirm_numbers(const Ink &line, std::vector<Word> &words);

	tesseract::TessBaseAPI engine;
	Memory &memory;
	std::string language;
	bool is_loaded = false;
};

#endif
