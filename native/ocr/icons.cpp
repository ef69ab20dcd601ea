// Parts a label from the icon, tick or arrow beside it, which would be read as one of its words.
#include "icons.h"

#include <cstring>

namespace
{

// In logical pixels.
constexpr int MIN_GAP = 3, MIN_ICON = 7, MAX_CARET_WIDTH = 3;

// An icon is about square, and is centred on its label where a word would stand on the baseline.
bool is_icon(const Ink &part, const Ink &label, double scale, Reader &reader)
{
	const Rect &box = part.box;
	if (box.width() < MIN_ICON * scale || box.width() < 0.7 * box.height() ||
	    box.width() > 2.2 * box.height() || box.width() > 1.5 * std::max(box.height(), label.box.height()) ||
	    label.box.width() < 1) {
		return false;
	}
	const int baseline = label.box.top + baseline_of(label);
	const int gap = std::max(box.left, label.box.left) - std::min(box.right, label.box.right);
	const bool stands_in_line =
	    std::abs(box.bottom - baseline) <= scale / 2 && box.height() <= 1.5 * (baseline - label.box.top);
	if (stands_in_line || gap < 0.3 * label.box.height()) {
		return false;
	}
	// A short word may hang below the baseline, and a sign may float above it.
	const std::vector<Word> words = reader.read(part);
	if (words.size() != 1 || words[0].confidence < 80) {
		return true;
	}
	const std::string &text = words[0].text;
	auto is_letter = [](char each) { return each & 0x80 || std::isalnum(each); };
	// A ring is read as brackets too, but has no gaps.
	const bool is_bracketed =
	    text.size() == 3 && std::strchr("([", text[0]) && find_runs(part, 1).size() == 3;
	const bool is_word =
	    std::count_if(text.begin(), text.end(), is_letter) > 1 || text == "+" || text == "%" || is_bracketed;
	// A tick, or the arrow of a combo box.
	const bool is_wedge = text.find_first_not_of("Vv") == std::string::npos;
	return is_wedge || (!is_word && box.height() > 0.8 * label.box.height());
}

// How many columns have ink in those rows of the picture.
int count_columns(const Ink &ink, int top, int bottom)
{
	int count = 0;
	for (int x = 0; x < ink.box.width(); x++) {
		bool is_inked = false;
		for (int y = top; y < bottom; y++) {
			is_inked |= ink.at(x, y - ink.box.top) > 0;
		}
		count += is_inked;
	}
	return count;
}

// An icon may be as close to its label as a letter is. Of the square letters and signs, only the at sign
// reaches both above the capitals and below the baseline.
bool is_close_icon(const Ink &part, const Ink &label, double scale, Reader &reader)
{
	const Rect &box = part.box;
	const int baseline = label.box.top + baseline_of(label);
	if (box.width() < MIN_ICON * scale || box.width() < 0.7 * box.height() ||
	    box.width() > 1.4 * box.height() || box.top >= label.box.top || box.bottom <= baseline ||
	    box.height() < 1.25 * (baseline - label.box.top)) {
		return false;
	}
	// So does a letter that touches the caret.
	const int above = count_columns(part, box.top, label.box.top),
	          below = count_columns(part, baseline, box.bottom);
	if (std::min(above, below) <= MAX_CARET_WIDTH * scale) {
		return false;
	}
	const std::vector<Word> own = reader.read(part);
	if (own.size() == 1 && own[0].text == "@") {
		return false;
	}
	const std::vector<Word> words = reader.read(label);
	auto is_tall = [](char each) {
		return std::isupper(each) || std::isdigit(each) || std::strchr("bdfhkl", each);
	};
	return std::any_of(words.begin(), words.end(), [&](const Word &word) {
		return std::any_of(word.text.begin(), word.text.end(), is_tall);
	});
}

// An icon by itself is read as a letter or a digit, or as one letter twice. Digits are never square.
std::vector<Word> doubt_if_icon(std::vector<Word> words)
{
	if (words.size() != 1) {
		return words;
	}
	auto &[text, confidence, box, rivals, is_unconfirmed] = words[0];
	const bool is_square = box.width() > 0.9 * box.height();
	const bool is_doubled = text.size() == 2 && text[0] != text[1] && (text[0] ^ text[1]) == ('a' ^ 'A');
	const bool is_digit = text.size() == 1 && std::isdigit(text[0]);
	const bool is_letter = text.size() == 1 && std::isalpha(text[0]);
	if (is_doubled || (is_digit && (is_square || confidence < 75)) ||
	    (is_letter && is_square && confidence < 85)) {
		confidence = 0;
	}
	return words;
}

} // namespace

std::vector<std::vector<Word>> read_line(const Picture &picture, const Rect &line, Reader &reader)
{
	Ink label = lift_ink(picture, line);
	std::vector<std::vector<Word>> parts;
	auto part_icon = [&](bool is_first, int min_gap, decltype(is_icon) judge) {
		const auto runs = find_runs(label, min_gap);
		if (runs.size() < 2) {
			return false;
		}
		const int width = label.box.width();
		const int cut =
		    is_first ? (runs[0].second + runs[1].first) / 2 : (runs.end()[-2].second + runs.back().first) / 2;
		const Ink left = slice(label, 0, cut), right = slice(label, cut, width);
		const Ink &end = is_first ? left : right, &rest = is_first ? right : left;
		// Lifted anew, since an icon may be much darker than its label.
		const Ink alone = lift_ink(picture, rest.box);
		if (!judge(end, alone, picture.scale, reader)) {
			return false;
		}
		parts.push_back(doubt_if_icon(reader.read(end)));
		label = alone;
		return true;
	};
	if (!part_icon(true, MIN_GAP * picture.scale, is_icon)) {
		part_icon(true, 1, is_close_icon);
	}
	part_icon(false, MIN_GAP * picture.scale, is_icon);
	parts.push_back(doubt_if_icon(reader.read(label)));
	return parts;
}
