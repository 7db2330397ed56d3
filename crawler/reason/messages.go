package reason

import (
	"embed"
	"encoding/json"
	"fmt"
	"sync"
)

//go:embed messages/*.json
var messageFiles embed.FS

type message struct {
	English string `json:"en"`
	Chinese string `json:"zh"`
}

var messages = sync.OnceValue(func() map[Code]message {
	all := map[Code]message{}
	files, _ := messageFiles.ReadDir("messages")
	for _, file := range files {
		data, _ := messageFiles.ReadFile("messages/" + file.Name())
		if err := json.Unmarshal(data, &all); err != nil {
			panic(fmt.Sprintf("reason: %s: %v", file.Name(), err))
		}
	}
	return all
})
