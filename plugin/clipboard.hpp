// A seat's own clipboard. Only an app that has the seat's keyboard is offered it.
#pragma once

#include "windows.hpp"

namespace hands
{

class Seat;

class Clipboard
{
  public:
	Clipboard(Seat &owner) : seat(owner) {}

	void handleWrite(request *request);
	void handleRead(request *request);
	void handleTypes(request *request);

	/* What an app has copied on the seat's behalf, or null. */
	void set(SP<IDataSource> source);
	void offer(bool isAnew);

	/* Gives the app the person's clipboard again. */
	void withdraw();
	bool isOfferedTo(wl_client *client) const;
	void noticeOtherOffer() { offeredTo.reset(); }

	/* Hyprland voids all offers whenever the person's focus moves. */
	void revive(CWLDataOfferResource &offer) const;

  private:
	Seat &seat;
	WP<IDataSource> current;
	SP<IDataSource> written;
	WP<CWLDataDeviceResource> offeredTo;
};

} // namespace hands
