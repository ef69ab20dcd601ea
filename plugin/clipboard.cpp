#include "clipboard.hpp"

#include "server.hpp"
#include "x11.hpp"

namespace hands
{

class FileSource : public IDataSource
{
	json_t *files;

  public:
	json_int_t reads = 0;

	FileSource(json_t *opened) : files(opened) {}
	~FileSource() override { transfer_close_files(files); }

	std::vector<std::string> mimes() override
	{
		std::vector<std::string> types;
		const char *type;
		json_t *file;
		json_object_foreach (files, type, file) {
			types.emplace_back(type);
		}
		return types;
	}

	void send(const std::string &type, Hyprutils::OS::CFileDescriptor pipe) override
	{
		reads++;
		transfer_send(&server->endpoint, files, type.c_str(), pipe.take());
	}

	void accepted(const std::string &) override {}
	void cancelled() override {}
	void error(uint32_t, const std::string &) override {}
};

void Clipboard::set(SP<IDataSource> source)
{
	if (auto before = current.lock(); before && before != source) {
		before->cancelled();
		for (auto &offer : PROTO::data->m_offers) {
			if (offer->m_source.lock() == before) {
				offer->m_source.reset();
			}
		}
	}
	written.reset();
	current = source;
	offer(true);
}

void Clipboard::offer(bool isAnew)
{
	auto surface = seat.keyboard.loan.entered.lock();
	auto device = surface && !x11::isXWayland(surface->client())
	                  ? PROTO::data->dataDeviceForClient(surface->client())
	                  : nullptr;
	if (!device || (!isAnew && offeredTo.lock() == device->getWayland())) {
		return;
	}
	if (!isOfferedTo(surface->client())) {
		withdraw();
	}
	Injection injection;
	PROTO::data->sendSelectionToDevice(device, current.lock());
	offeredTo = device->getWayland();
}

bool Clipboard::isOfferedTo(wl_client *client) const { return offeredTo && offeredTo->client() == client; }

void Clipboard::withdraw()
{
	auto focus = g_pSeatManager->m_state.keyboardFocus;
	if (focus && isOfferedTo(focus->client())) {
		Injection injection;
		PROTO::data->updateSelection();
	}
	offeredTo.reset();
}

void Clipboard::revive(CWLDataOfferResource &offer) const
{
	if (current && offer.m_source.lock() == current.lock()) {
		offer.m_dead = false;
	}
}

/* An app that owns the clipboard pastes without asking. */
static bool ownsPersonsClipboard(const window &subject)
{
	auto *source = dynamic_cast<CWLDataSourceResource *>(g_pSeatManager->m_selection.currentSelection.get());
	return source && source->good() && source->m_resource->client() == surfaceOf(subject)->client();
}

void Clipboard::handleWrite(request *request)
{
	if (seat.active && ownsPersonsClipboard(*seat.active)) {
		request_fail(request, "failed",
		             "the app holds what the person has copied, and would paste that; type the text");
	} else if (json_t *files = transfer_open_files(request)) {
		SP<IDataSource> source = makeShared<FileSource>(files);
		set(source);
		written = source;
		request_reply(request, nullptr);
	}
}

void Clipboard::handleRead(request *request)
{
	const char *type;
	if (!request_unpack(request, request->params, "{ss}", "type", &type)) {
		return;
	}
	auto source = current.lock();
	if (!source || !std::ranges::contains(source->mimes(), type)) {
		request_fail(request, "no_data", "the clipboard has nothing of that type");
	} else if (int pipe = transfer_reply_with_pipe(request); pipe >= 0) {
		source->send(type, Hyprutils::OS::CFileDescriptor{pipe});
	}
}

void Clipboard::handleTypes(request *request)
{
	json_t *types = json_array();
	for (auto &type : current ? current->mimes() : std::vector<std::string>{}) {
		json_array_append_new(types, text_to_json(type.c_str()));
	}
	json_int_t reads = written ? static_cast<FileSource *>(written.get())->reads : 0;
	request_reply(request, json_pack("{so sI}", "types", types, "reads", reads));
}

} // namespace hands
