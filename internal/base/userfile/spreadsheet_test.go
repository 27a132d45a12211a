package userfile

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyWouldBeFormulasAreMarkedAndAllTextComesBack(t *testing.T) {
	for text, field := range map[string]string{
		"": "", "prob": "prob", "a=b": "a=b", " a": " a",
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@a": "'@a", "\t=1": "'\t=1", " =1": "' =1", "'": "''", "'=1": "''=1",
	} {
		assert.Equal(t, field, ForSpreadsheet(text))
		assert.Equal(t, text, FromSpreadsheet(field))
	}
	assert.Equal(t, "'tis", FromSpreadsheet("'tis"), "Text did not add this apostrophe")
}
