// Keeps claimed windows painting, also where nobody sees them, and tells what they have repainted.
#pragma once

#include "timer.hpp"
#include "windows.hpp"

namespace hands
{

class Frames
{
  public:
	/* 0 for null. */
	json_int_t idOf(Surface surface);
	void settle();

	/* Lets the apps paint their next frame. */
	void sendDone();

  private:
	struct Record {
		WP<CWLSurfaceResource> surface;
		json_int_t id;
		CRegion damage;
		CHyprSignalListener commit;
	};
	std::map<CWLSurfaceResource *, Record> records;
	Timer timer{[this] { sendDone(); }};

	Record &recordOf(Surface surface);
	void noteCommit(Record &record);
	void announceDamage(const window &owner, const PlacedSurface &placed, const CRegion &damage);
};

} // namespace hands
