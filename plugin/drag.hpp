// Drag and drop by a seat's pointer. Hyprland's own would follow the person's cursor.
#pragma once

#include "windows.hpp"

namespace hands
{

class Drag
{
  public:
	bool isActive() const { return source && !isDropped; }

	void begin(SP<CWLDataSourceResource> dragged);
	void moveTo(const Hit &hit);
	void drop();
	void cancel();

	/* True if Hyprland must not see it. */
	bool noticeRequest(CWLDataOfferResource &about, const wl_protocol_logger_message &request);
	json_t *describe() const;

  private:
	json_int_t begun = 0;
	WP<CWLDataSourceResource> source;
	WP<CWLSurfaceResource> over;
	WP<IDataDevice> device;
	WP<CWLDataOfferResource> offer;
	bool isAccepted = false, isDropped = false;
	uint32_t action = 0;

	bool isWelcome() const { return isActive() && offer && isAccepted && action; }
	void enter(Surface surface);
	void leave();
	void chooseAction(uint32_t allowed, uint32_t preferred);
};

} // namespace hands
