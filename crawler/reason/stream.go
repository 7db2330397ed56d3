package reason

// Video and sound.
const (
	StreamLive       Code = "stream_live"
	StreamProtected  Code = "stream_protected"
	StreamDamaged    Code = "stream_damaged"
	StreamIncomplete Code = "stream_incomplete"
	StreamFormat     Code = "stream_format"
	SubtitlesFormat  Code = "subtitles_format"
	MediaToCome      Code = "media_to_come"
	WatchOnline      Code = "watch_online"
	Transcript       Code = "transcript"
)
